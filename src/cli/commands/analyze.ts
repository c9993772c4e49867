import { once } from "node:events";
import type { Command } from "commander";
import type { Report } from "../../core/report/report.js";
import { InputError } from "../../core/text/error.js";
import { printableJson } from "../../core/text/printable.js";
import { readInput } from "../../node/files/read.js";
import { EXIT_FOUND, examples, exitWith, print, warn } from "../output.js";

interface Options {
  case?: string;
  json?: boolean;
  svg?: string;
}

export function register(program: Command): void {
  program
    .command("analyze")
    .description("replay a chapter's input through the monitor; exits 1 on a violation")
    .argument("<chapter>", "a number, such as 23, or a method name")
    .argument("[file]", "a JSON file, or - for standard input; without one, a built-in case is used")
    .option("--case <name>", "a built-in case: default, changed or transfer")
    .option("--json", "print the whole report as JSON")
    .option("--svg <file>", "also write the figure to this file")
    .addHelpText("after", examples("analyze 23 --case changed", "analyze 23 data/examples/ch23.json --svg figure.svg"))
    .action(run);
}

async function run(chapter: string, file: string | undefined, options: Options): Promise<void> {
  if (file !== undefined && options.case !== undefined) throw new InputError("give a file or --case, but not both");
  const { analyze, analyzeCase } = await import("../../course/chapters/analyze.js");
  const report =
    file === undefined ? analyzeCase(chapter, options.case ?? "default") : analyze(chapter, readInput(file));
  for (const warning of report.warnings) warn(warning);
  if (Number(report.metrics.security_violations) > 0) exitWith(EXIT_FOUND);

  if (options.svg !== undefined) {
    const { figureSvg } = await import("../../course/chapters/show.js");
    const { refuseToOverwrite, writeWhole } = await import("../../node/files/write.js");
    refuseToOverwrite(options.svg, file === undefined ? [] : [file]);
    writeWhole(options.svg, await figureSvg(report));
  }
  if (options.json) return printJson(report);
  const { reportText } = await import("../../core/report/text.js");
  print(reportText({ ...report, warnings: [] }));
}

const ROWS_PER_WRITE = 10_000;

/** In parts, because the rows of a large trace can outgrow the longest string that Node can hold. */
async function printJson({ rows, ...rest }: Report): Promise<void> {
  process.stdout.write(`${printableJson(rest).slice(0, -1)},"rows":[`);
  for (let start = 0; start < rows.length && process.stdout.writable; start += ROWS_PER_WRITE) {
    const part = printableJson(rows.slice(start, start + ROWS_PER_WRITE)).slice(1, -1);
    if (!process.stdout.write(start === 0 ? part : `,${part}`)) await once(process.stdout, "drain").catch(() => {});
  }
  process.stdout.write("]}\n");
}
