import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { loadLesson } from "../../src/course/chapters/ch26/load-lesson.js";
import { writeWhole } from "../../src/node/files/write.js";
import { packagePath } from "../../src/node/package-path.js";
import type { BuildStep } from "../build-step.js";
import { thirdPartyLicences } from "../lab/licences.js";

const SOURCE = "src/web/quiz";

export default {
  builds: "the quiz page",
  inputs: [
    SOURCE,
    "src/course/chapters/ch26",
    "src/core",
    "data/fixtures/ch26/default.json",
    "data/policies/illustrative.yaml",
    "scripts/lab",
    "LICENSE",
  ],
  async run(): Promise<void> {
    const [script, style] = await Promise.all([bundle("main.ts"), bundle("quiz.css")]);
    // Nothing may load or be sent, and only these exact bytes may run.
    const policy = `default-src 'none'; script-src ${hashOf(script.text)}; style-src ${hashOf(style.text)}; img-src data:; base-uri 'none'; form-action 'none'`;
    const head = [
      `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
      `<style>${style.text}</style>`,
      `<script type="module">${script.text}</script>`,
    ];
    const template = readFileSync(packagePath(SOURCE, "page.html"), "utf8");
    const page = template.replace("<!-- style and script -->", () => head.join("\n"));
    writeWhole(packagePath("dist", "web", "quiz.html"), page + licenceComment(script.files));
  },
} satisfies BuildStep;

async function bundle(entry: string): Promise<{ text: string; files: string[] }> {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    absWorkingDir: packagePath(),
    entryPoints: [`${SOURCE}/${entry}`],
    define: { LESSON: JSON.stringify(loadLesson()) },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    write: false,
  });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  return { text: outputFiles.map(({ text }) => text).join(""), files };
}

function hashOf(inline: string): string {
  return `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;
}

/** The page travels alone, so it carries its own licence and those of the packages in it. */
function licenceComment(bundledFiles: string[]): string {
  const own = readFileSync(packagePath("LICENSE"), "utf8").trim();
  const others = thirdPartyLicences("This page also holds code from these packages.", bundledFiles);
  return `<!--\nBoundary Lab\n\n${`${own}\n\n${others}`.replaceAll("-->", "-- >")}\n-->\n`;
}
