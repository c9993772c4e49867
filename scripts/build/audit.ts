import { packagePath } from "../../src/input/package-path.js";
import type { BuildStep } from "../build-step.js";
import { bundleCommand } from "../bundle.js";

/** Few audits need these, and the bundle is never asked for HTML. */
const LEFT_OUT = ["ajv", "ajv-formats", "cli-progress", "*/reports/html.js"];

/** Loading its modules one by one would take as long as auditing several hundred logs. */
export default {
  builds: "the audit command",
  inputs: ["src", "scripts", "schemas"],
  async run(): Promise<void> {
    const args = [packagePath("data", "transcripts")];
    await bundleCommand("audit", packagePath("src", "cli", "audit-main.ts"), { args }, LEFT_OUT);
  },
} satisfies BuildStep;
