// The files that KaTeX's equations need. Every current browser takes WOFF2, so the older font formats are left out.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { readText } from "../../node/files/read.js";

const FOLDER = dirname(createRequire(import.meta.url).resolve("katex/package.json"));
const FONTS = join(FOLDER, "dist", "fonts");

export function katexStyle(): string {
  return readText(join(FOLDER, "dist", "katex.min.css")).replace(/,url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g, "");
}

export function katexFont(name: string): Buffer {
  return readFileSync(join(FONTS, name));
}

/** By their paths from the style sheet's folder. */
export function katexFiles(): [string, string | Buffer][] {
  const fonts = readdirSync(FONTS).filter((name) => name.endsWith(".woff2"));
  return [
    ["katex.css", katexStyle()],
    ["LICENSE", readFileSync(join(FOLDER, "LICENSE"))],
    ...fonts.map((name): [string, Buffer] => [`fonts/${name}`, katexFont(name)]),
  ];
}
