import { isAbsolute, relative, sep } from "node:path";
import { inspect, types } from "node:util";
import type { Diagnostic } from "tslab/dist/converter.js";
import type { CellError } from "./bridge.js";
import { withoutContext } from "./context.js";

const CELL_SCRIPT = "evalmachine.<anonymous>";
const MAX_CAUSES = 5;
/** Enough to reach the cell from deep inside the library. */
const MAX_FRAMES = 50;

/** Where each error passed through a cell's script, innermost first. */
const cellFrames = new WeakMap<object, { script: string | null; line: number }[]>();

/** A cell as it runs: the name of its script, and the place in its source of each of that script's lines. */
export interface CellScript {
  name: string;
  places: readonly string[];
}

/** A cell that does not compile, with each fault underlined in its line. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  readonly excerpts: string[];

  constructor(diagnostics: readonly Diagnostic[], code: string) {
    const lines = code.split(/\r\n?|\n/);
    // A long message comes as several diagnostics that share one position.
    const faults = [...new Set(diagnostics.map(({ start }) => start))].map((start) => {
      const chain = diagnostics.filter((diagnostic) => diagnostic.start === start);
      const { fileName, end } = chain[0] as Diagnostic;
      const place = `${fileName ? `${fileName}:` : "line "}${start.line + 1}:${start.character + 1}`;
      const line = fileName ? undefined : lines[start.line];
      const message = `${place}  ${chain.map(({ messageText }) => messageText).join("\n  ")}`;
      if (line === undefined) return [message];
      const width = Math.max(1, (end.line === start.line ? end.character : line.length) - start.character);
      return [message, `    ${line}`, `    ${line.slice(0, start.character).replace(/\S/g, " ")}${"~".repeat(width)}`];
    });
    super(faults.map(([message]) => message).join("\n"));
    this.excerpts = faults.flat();
  }
}

export function describeError(thrown: unknown, cell?: CellScript): CellError {
  if (!types.isNativeError(thrown) && !(thrown instanceof Error)) {
    const evalue = typeof thrown === "string" ? thrown : inspect(thrown);
    return { ename: "Uncaught", evalue, traceback: [`Uncaught ${evalue}`] };
  }
  const ename = String(thrown.name);
  const evalue = withoutMachinePaths(withoutContext(String(thrown.message)));
  if (thrown instanceof CompileError) {
    return {
      ename,
      evalue,
      traceback: [`${ename}: this cell was not run`, ...thrown.excerpts.map(withoutMachinePaths)],
    };
  }
  const frames = String(thrown.stack).match(/^ {4}at .*/gm) ?? [];
  const traceback = [`${ename}: ${evalue}`, ...new Set(frames)];
  const inCell = cellFrames.get(thrown)?.find(({ script }) => script === cell?.name);
  const place = inCell && cell?.places[inCell.line - 1];
  if (place) traceback.splice(1, 0, `  ${place}`);
  for (let { cause } = thrown, depth = 0; cause instanceof Error && depth < MAX_CAUSES; { cause } = cause, depth++) {
    traceback.push(`Caused by ${cause.name}: ${withoutMachinePaths(cause.message)}`);
  }
  return { ename, evalue, traceback };
}

function withoutMachinePaths(message: string): string {
  const folder = process.cwd();
  const shortened = message.replace(/\nRequire stack:(\n- .*)*/, "");
  if (folder.endsWith(sep)) return shortened;
  return shortened.replaceAll(`${folder}/.boundary-lab/`, "boundary-lab/").replaceAll(folder + sep, "");
}

/** Leaves only the learner's own functions in every stack, so that a printed error is short and the same anywhere. */
export function shortenStacks(): void {
  const folder = process.cwd();
  Error.stackTraceLimit = MAX_FRAMES;
  Error.prepareStackTrace = (error, sites) => {
    const inCells = sites.filter((site) => site.getFileName() === CELL_SCRIPT);
    cellFrames.set(
      error,
      inCells.map((site) => ({ script: site.getScriptNameOrSourceURL(), line: site.getLineNumber() ?? 0 })),
    );
    const frames = sites.flatMap((site) => {
      const [file, name] = [site.getFileName() ?? "", site.getFunctionName()];
      if (name && file === CELL_SCRIPT) return `    at ${withoutContext(name)}`;
      const path = isAbsolute(file) ? relative(folder, file) : "..";
      return name && !path.startsWith("..") && !/\b(node_modules|dist)\b/.test(path) ? `    at ${name} (${path})` : [];
    });
    return [Error.prototype.toString.call(error), ...frames].join("\n");
  };
}
