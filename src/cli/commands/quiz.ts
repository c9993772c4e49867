import type { Command } from "commander";
import { InputError } from "../../core/text/error.js";
import { hasFailedToRemember } from "../../course/workspace/state.js";
import { EXIT_BAD_INPUT, examples, exitWith, inform } from "../output.js";

export function register(program: Command): void {
  program
    .command("quiz")
    .description("judge ten actions against chapter 26's policy: allow, ask or deny?")
    .option("--html <file>", "write the quiz as one web page that works offline, and ask nothing here")
    .addHelpText("after", examples("quiz", "quiz --html quiz.html"))
    .action(async ({ html }: { html?: string }) => {
      if (html !== undefined) return writePage(html);
      const { runQuiz } = await import("../quiz/run.js");
      await runQuiz();
      if (hasFailedToRemember()) exitWith(EXIT_BAD_INPUT);
    });
}

async function writePage(file: string): Promise<void> {
  if (file === "") throw new InputError("--html needs the name of a file, such as quiz.html");
  const { packagePath } = await import("../../node/package-path.js");
  const { readText } = await import("../../node/files/read.js");
  const { writeWhole } = await import("../../node/files/write.js");
  const page = readText(packagePath("dist", "web", "quiz.html"));
  if (file === "-") return void process.stdout.write(page);
  writeWhole(file, page);
  inform(`Wrote ${file}. Open it in a browser, or embed it in an iframe.`);
}
