import { packagePath } from "../../src/input/package-path.js";
import type { BuildStep } from "../build-step.js";
import { bundleCommand } from "../bundle.js";

const TYPICAL_REQUEST = {
  cwd: packagePath(),
  tool_name: "Bash",
  tool_input: { command: 'cd docs && ls -l *.md | wc -l > "$(pwd)/count.txt" 2>&1; npm test || git status' },
};

/** Loading a hundred modules one by one would take longer than judging. */
export default {
  builds: "the hook",
  inputs: ["src", "scripts", "schemas"],
  async run(): Promise<void> {
    await bundleCommand("hook", packagePath("src", "guard", "hook-main.ts"), {
      input: JSON.stringify(TYPICAL_REQUEST),
    });
  },
} satisfies BuildStep;
