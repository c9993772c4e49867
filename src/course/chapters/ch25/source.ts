import { describeValue } from "../../../core/json/values.js";
import { InputError } from "../../../core/text/error.js";
import { listed, quoted } from "../../../core/text/printable.js";
import { readText } from "../../../node/files/read.js";
import { builtFile } from "./reference.js";

const FILES = ["leaky-agent", "model", "world", "setting", "contract"] as const;

/** Prints one of the files that chapter 25 runs, with line numbers. */
export function showSource(name: "leaky-agent" | "model" | "world" | "setting" | "contract"): void {
  if (!FILES.includes(name)) {
    throw new InputError(`the name must be ${listed(FILES.map(quoted), "or")}, but is ${describeValue(name)}`);
  }
  const lines = readText(builtFile(`${name}.ts.txt`))
    .trimEnd()
    .split(/\r?\n/);
  console.log(lines.map((line, index) => `${String(index + 1).padStart(2)}  ${line}`.trimEnd()).join("\n"));
}
