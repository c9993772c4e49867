import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { packagePath } from "../../src/input/package-path.js";
import { CLI, median, record, type Suite, scratchFolder } from "../measure.js";

const SERVER = packagePath("node_modules", "@modelcontextprotocol", "server-filesystem", "dist", "index.js");
const CALLS = 10_000;
const WINDOW = 1000;
const PACED_CALLS = 15;

/** 1.5 KB that no other call reads, so that nothing can be remembered from one to the next. */
function textFor(call: number): string {
  const line = (at: number): string =>
    `Line ${at} of report ${call}: the figures for item ${call * 31 + at} are final.\n`;
  return Array.from({ length: 40 }, (_, at) => line(at))
    .join("")
    .slice(0, 1500);
}

async function connect(args: string[], cwd: string): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, stderr: "ignore" }));
  await client.listTools();
  return client;
}

async function timeRead(client: Client, path: string, expected: string): Promise<number> {
  const started = performance.now();
  const { content } = await client.callTool({ name: "read_text_file", arguments: { path } });
  const elapsed = performance.now() - started;
  if (content[0]?.type !== "text" || content[0].text !== expected) throw new Error(JSON.stringify(content));
  return elapsed;
}

export default {
  title: "reading a 1.5 KB file through the proxy, with its log and pins on",
  async run(): Promise<void> {
    const [project, state] = [scratchFolder(), scratchFolder()];
    const path = join(project, "report.txt");
    const flags = ["--policy", "filesystem", "--log", join(state, "log.jsonl"), "--pins", join(state, "pins.json")];
    const direct = await connect([SERVER, project], project);
    const proxied = await connect([CLI, "proxy", ...flags, "--", process.execPath, SERVER, project], project);

    const measure = async (calls: number, pauseMs: number): Promise<{ direct: number[]; proxied: number[] }> => {
      const times = { direct: [] as number[], proxied: [] as number[] };
      for (let call = 0; call < calls; call++) {
        const text = textFor(call);
        writeFileSync(path, text);
        if (pauseMs > 0) await delay(pauseMs);
        times.direct.push(await timeRead(direct, path, text));
        times.proxied.push(await timeRead(proxied, path, text));
      }
      return times;
    };
    const compare = (label: string, times: { direct: number[]; proxied: number[] }, atMost?: number): void => {
      const [ours, floor] = [median(times.proxied), median(times.direct)];
      record(label, ours / floor, { atMost, detail: `${ours.toFixed(2)} ms against ${floor.toFixed(2)} ms` });
    };

    try {
      const burst = await measure(CALLS, 0);
      compare("time over a direct call", burst, 2.5);
      // Each window is taken against the direct calls of its own moment. The first also pays for warming up.
      const ratioFrom = (start: number): number =>
        median(burst.proxied.slice(start, start + WINDOW)) / median(burst.direct.slice(start, start + WINDOW));
      record("the last 1,000 of 10,000 calls over the second", ratioFrom(CALLS - WINDOW) / ratioFrom(WINDOW), {
        atMost: 1.25,
      });
      compare("at a model's pace, where --pins lists the tools before every call", await measure(PACED_CALLS, 300));
    } finally {
      await Promise.all([direct.close(), proxied.close()]);
    }
  },
} satisfies Suite;
