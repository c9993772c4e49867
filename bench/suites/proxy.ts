import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { packagePath } from "../../src/node/package-path.js";
import { CLI, median, record, type Suite, scratchFolder } from "../measure.js";

const SERVER = packagePath("node_modules", "@modelcontextprotocol", "server-filesystem", "dist", "index.js");
const CALLS = 10_000;
const WINDOW = 1000;

/** Makes the call of this number, and gives the milliseconds that it took. */
type Step = (client: Client, project: string, call: number) => Promise<number>;

type Times = Record<"direct" | "proxied", number[]>;

/** 1.5 KB that no other call reads, so that nothing can be remembered from one to the next. */
function textFor(call: number): string {
  const line = (at: number): string =>
    `Line ${at} of report ${call}: the figures for item ${call * 31 + at} are final.\n`;
  return Array.from({ length: 40 }, (_, at) => line(at))
    .join("")
    .slice(0, 1500);
}

async function timeCall(client: Client, name: string, values: Record<string, string>, reply: string): Promise<number> {
  const started = performance.now();
  const { content } = await client.callTool({ name, arguments: values });
  const elapsed = performance.now() - started;
  if (content[0]?.type !== "text" || content[0].text !== reply) throw new Error(JSON.stringify(content));
  return elapsed;
}

const read: Step = (client, project, call) => {
  const [path, text] = [join(project, "report.txt"), textFor(call)];
  writeFileSync(path, text);
  return timeCall(client, "read_text_file", { path }, text);
};

/** Each path is new, so provenance has to look for it in all that was read. */
const write: Step = (client, project, call) => {
  const path = join(project, `summary-${call}.txt`);
  return timeCall(client, "write_file", { path, content: "Final." }, `Successfully wrote to ${path}`);
};

/** The client, and the folder that its server is given. */
async function connect(scratch: string, before: string[]): Promise<[Client, string]> {
  const cwd = mkdtempSync(join(scratch, "project-"));
  const client = new Client({ name: "bench", version: "1" });
  const args = [...before, SERVER, cwd];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, stderr: "ignore" }));
  await client.listTools();
  return [client, cwd];
}

/** Each call is made directly and then through the proxy, so that both meet the same load. */
async function measure(calls: number, steps: Step[], { pins = false } = {}): Promise<Times> {
  const scratch = scratchFolder();
  const flags = pins ? ["--pins", join(scratch, "pins.json")] : [];
  const options = ["--policy", "filesystem", "--log", join(scratch, "log.jsonl"), ...flags];
  const [direct, proxied] = await Promise.all([
    connect(scratch, []),
    connect(scratch, [CLI, "proxy", ...options, "--", process.execPath]),
  ]);
  const times: Times = { direct: [], proxied: [] };
  try {
    for (let call = 0; call < calls; call++) {
      const step = steps[call % steps.length] as Step;
      times.direct.push(await step(...direct, call));
      times.proxied.push(await step(...proxied, call));
    }
  } finally {
    await Promise.all([direct[0].close(), proxied[0].close()]);
  }
  return times;
}

function compare(label: string, times: Times, atMost?: number): void {
  const [ours, floor] = [median(times.proxied), median(times.direct)];
  record(label, ours / floor, { atMost, detail: `${ours.toFixed(2)} ms against ${floor.toFixed(2)} ms` });
}

/** For the calls of one step. Each window is taken against its own direct calls; the first also pays for warming up. */
function growth({ direct, proxied }: Times, step: number, steps: number): number {
  const ratioFrom = (start: number): number => {
    const within = (times: number[]): number =>
      median(times.slice(start, start + WINDOW).filter((_, at) => at % steps === step));
    return within(proxied) / within(direct);
  };
  return ratioFrom(CALLS - WINDOW) / ratioFrom(WINDOW);
}

export default {
  title: "the proxy, with its log on, before the filesystem server",
  async run(): Promise<void> {
    compare("reading 1.5 KB, over a direct call", await measure(2 * WINDOW, [read]), 2.5);
    const pinned = await measure(WINDOW / 2, [read], { pins: true });
    compare("the same with --pins, which lists the tools before every call", pinned);

    const mixed = await measure(CALLS, [read, write]);
    for (const [step, name] of ["a read", "a checked write"].entries()) {
      record(`${name} in the last 1,000 of 10,000 mixed calls, over the second`, growth(mixed, step, 2), {
        atMost: 1.25,
      });
    }
  },
} satisfies Suite;
