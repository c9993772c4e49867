import { types } from "node:util";
import type { Call } from "../../core/conversation/call.js";
import { describeValue, isRecord } from "../../core/json/values.js";
import { InputError } from "../../core/text/error.js";
import { quoted } from "../../core/text/printable.js";
import type { Admission } from "./enforcer.js";
import { resultText } from "./result-text.js";
import { snapshot } from "./snapshot.js";

type Execute = (...given: never[]) => unknown;

/** A function of an arguments object, or an object with such an `execute`, as in the Vercel AI SDK. */
export type GuardableTool = Execute | { execute?: Execute | undefined };

/** A person may have to be asked, so a guarded function gives a promise. A stream stays a stream. */
type Guarded<Tool> = [Tool] extends [(...given: infer Given) => infer Result]
  ? [Result] extends [Promise<unknown> | AsyncIterable<unknown>]
    ? [Result] extends [never]
      ? (...given: Given) => Promise<never>
      : Tool
    : (...given: Given) => Promise<Awaited<Result>>
  : [Tool] extends [{ execute: (...given: infer Given) => infer Result }]
    ? Promise<Awaited<Result>> extends Result
      ? Tool
      : Omit<Tool, "execute"> & { execute: Guarded<(...given: Given) => Result> }
    : Tool;

/** The same tools with the same types, except that a synchronous one has become asynchronous. */
export type GuardedTools<Tools> = { [Name in keyof Tools]: Guarded<Tools[Name]> };

/** Calls `proceed` in the same turn as the final check, and so synchronously unless a person is asked. */
export type Clear = <Result>(
  call: Call,
  signal: AbortSignal | undefined,
  proceed: (admission: Admission) => Result,
) => Result | Promise<Result>;

type Run = (...given: unknown[]) => unknown;

export function wrapTools(tools: Record<string, unknown>, clear: Clear): Record<string, unknown> {
  if (!isRecord(tools)) throw new InputError(`expected an object of tools by name, but found ${describeValue(tools)}`);
  return Object.fromEntries(namesIn(tools).map((name) => [name, wrapTool(name, tools[name], tools, clear)]));
}

/** The methods of a class are tools too, as its type says. */
function namesIn(tools: object): string[] {
  const names = Object.keys(tools);
  for (
    let from = Object.getPrototypeOf(tools);
    from && Object.getPrototypeOf(from);
    from = Object.getPrototypeOf(from)
  ) {
    names.push(...Object.getOwnPropertyNames(from).filter((name) => name !== "constructor"));
  }
  return names;
}

function wrapTool(name: string, tool: unknown, owner: object, clear: Clear): unknown {
  if (typeof tool === "function") return Object.assign(guarded(name, tool as Run, owner, clear), tool);
  if (!isRecord(tool) || typeof tool.execute !== "function") {
    throw new InputError(`the tool ${quoted(name)} cannot be guarded: it is not a function, and has no execute`);
  }
  const value = guarded(name, tool.execute as Run, tool, clear);
  const execute = { value, enumerable: true, writable: true, configurable: true };
  return Object.create(Object.getPrototypeOf(tool), { ...Object.getOwnPropertyDescriptors(tool), execute });
}

function guarded(tool: string, run: Run, self: object, clear: Clear): Run {
  const isExecute = (self as { execute?: unknown }).execute === run;
  const streams = types.isAsyncFunction(run) && types.isGeneratorFunction(run);
  return (given, ...rest) => {
    const { forTool, ...judged } = snapshot(given);
    const signal = isRecord(rest[0]) && rest[0].abortSignal instanceof AbortSignal ? rest[0].abortSignal : undefined;
    const start = (): unknown =>
      clear({ tool, ...judged }, signal, (admission) => watched(admission, () => run.call(self, forTool, ...rest)));
    // A generator does nothing until it is read, so that is when it is judged.
    if (streams) return lazily(start);
    const result = start();
    return isExecute && result instanceof Promise ? result.then(lastPartOf) : result;
  };
}

async function* lazily(start: () => unknown): AsyncGenerator<unknown> {
  const started = start();
  yield* (isStream(started) ? started : await started) as AsyncIterable<unknown>;
}

/** Once a promise has been returned it is too late to stream. The AI SDK takes a stream's last part for its result. */
async function lastPartOf(result: unknown): Promise<unknown> {
  if (!isStream(result)) return result;
  let last: unknown;
  for await (const part of result) last = part;
  return last;
}

/** Runs an admitted call, and records whatever comes of it before the caller sees that. */
function watched({ refusal, settle }: Admission, run: () => unknown): Promise<unknown> | AsyncIterable<unknown> {
  if (refusal) {
    // The tool has not run, so nobody knows whether its caller will await the answer or iterate over it.
    const refused = Promise.reject(refusal);
    return Object.assign(refused, { [Symbol.asyncIterator]: () => ({ next: () => refused }) });
  }
  const failed = (error: unknown): never => {
    settle(resultText(error), true);
    throw error;
  };
  async function* parts(stream: AsyncIterable<unknown>): AsyncGenerator<unknown> {
    let count = 0;
    try {
      for await (const part of stream) {
        settle(resultText(part));
        count++;
        yield part;
      }
    } catch (error) {
      failed(error);
    }
    if (count === 0) settle("");
  }
  let result: unknown;
  try {
    result = run();
  } catch (error) {
    result = Promise.reject(error);
  }
  if (isStream(result)) return parts(result);
  return Promise.resolve(result).then((value) => {
    if (isStream(value)) return parts(value);
    settle(resultText(value));
    return value;
  }, failed);
}

function isStream(value: unknown): value is AsyncIterable<unknown> {
  return isRecord(value) && Symbol.asyncIterator in value;
}
