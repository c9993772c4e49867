// Installs and builds whatever is out of date. Plain JavaScript: it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const COMPILED = ["src", "scripts", "test", "bench"];

/** @param {string} path A file or folder, from the root. @returns {string[]} */
function filesAt(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/**
 * Does `work` unless it was last done with the same inputs.
 * @param {string} stamp @param {string[]} inputs @param {() => unknown} work
 */
async function whenChanged(stamp, inputs, work) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesAt)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const path = join(root, stamp);
  if (existsSync(path) && readFileSync(path, "utf8") === digest) return;
  rmSync(path, { force: true });
  await work();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, digest);
}

function install() {
  console.error("Installing dependencies…");
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  const npm = process.env.npm_execpath;
  /** @type {import("node:child_process").SpawnSyncOptions} */
  const options = { cwd: root, stdio: ["ignore", 2, 2] };
  const { status } = npm?.endsWith("npm-cli.js")
    ? spawnSync(process.execPath, [npm, ...args], options)
    : spawnSync("npm", args, { ...options, shell: process.platform === "win32" });
  if (status !== 0) throw new Error("npm ci failed; its messages are above.");
}

async function compile() {
  const { build } = await import("esbuild");
  const entryPoints = COMPILED.flatMap(filesAt).filter((file) => /(?<!\.d)\.ts$/.test(file));
  for (const folder of COMPILED) rmSync(join(root, "dist", folder), { recursive: true, force: true });
  await build({ absWorkingDir: root, entryPoints, outdir: "dist", outbase: ".", format: "esm", target: "node20" });
}

/** Each file in scripts/build is one step, a `BuildStep`. They run in the order of their names. */
async function runBuildSteps() {
  const folder = join(root, "dist", "scripts", "build");
  for (const name of readdirSync(folder).sort()) {
    /** @type {import("./build-step.js").BuildStep} */
    const step = (await import(pathToFileURL(join(folder, name)).href)).default;
    await whenChanged(
      `dist/.stamps/${name}`,
      ["package-lock.json", `scripts/build/${name.replace(/js$/, "ts")}`, ...step.inputs],
      () => {
        console.error(`Building ${step.builds}…`);
        return step.run();
      },
    );
  }
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
try {
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`Boundary Lab needs Node 20.19 or later, and this is ${process.version}.`);
  }
  // npm runs this script with --installed at the end of its own install.
  const installed = process.argv.includes("--installed");
  await whenChanged("node_modules/.lockfile-stamp", ["package-lock.json"], installed ? () => {} : install);
  await whenChanged("dist/.stamps/compiled", ["package-lock.json", ...COMPILED], compile);
  await runBuildSteps();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
