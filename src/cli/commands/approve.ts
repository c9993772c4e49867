import type { Command } from "commander";
import { InputError } from "../../core/text/error.js";
import { quoted } from "../../core/text/printable.js";
import { EXIT_FOUND, examples, exitWith, print } from "../output.js";

export function register(program: Command): void {
  program
    .command("approve")
    .description("accept a tool definition that the proxy withheld; without a digest, show what is waiting and exit 1")
    .argument("[tool]", "the tool's name")
    .argument("[digest]", "the digest of the definition that you have read")
    .requiredOption("--pins <file>", "the file that the proxy was given")
    .addHelpText("after", examples("approve --pins pins.json", "approve send_email DIGEST --pins pins.json"))
    .action(run);
}

async function run(tool: string | undefined, digest: string | undefined, options: { pins: string }): Promise<void> {
  const { PinsFile } = await import("../../tools/proxy/pins.js");
  const pins = new PinsFile(options.pins);
  if (!pins.exists) throw new InputError(`${pins.path}: no such file; the proxy makes it when it first sees the tools`);
  if (tool !== undefined && digest !== undefined) {
    const isNew = pins.approve(tool, digest);
    return print(isNew ? `Approved ${quoted(tool)}. A running proxy needs no restart.` : "That is already approved.");
  }
  const names = tool === undefined ? [...pins.waiting.keys()] : [tool];
  if (names.length === 0) return print("No definition is waiting for approval.");
  const { describeChange } = await import("../../tools/proxy/pin-change.js");
  print(names.map((name) => describeChange(pins, name, pins.waitingFor(name))).join("\n\n"));
  exitWith(EXIT_FOUND);
}
