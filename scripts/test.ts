// Runs every test file, or those whose path holds one of the arguments.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/node/package-path.js";
import { runTestFiles } from "./test-runner.js";

const filters = process.argv.slice(2);
const files = ["test", "src"]
  .flatMap((folder) =>
    readdirSync(packagePath("dist", folder), { recursive: true }).map((file) => join(folder, String(file))),
  )
  .filter((file) => file.endsWith(".test.js") && (filters.length === 0 || filters.some((part) => file.includes(part))))
  .map((file) => packagePath("dist", file));

const succeeded = await runTestFiles(files, {
  jobs: Number(process.env.TEST_JOBS ?? Math.min(availableParallelism(), 4)),
  secondsPerFile: 900,
  allowSkips: !process.env.TEST_NO_SKIPS,
  print: console.log,
});
process.exitCode = succeeded ? 0 : 1;
