import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TraceEvent } from "../../src/course/chapters/ch23/input.js";
import { CLI, peakMebibytes, race, record, runNode, type Suite, scratchFolder } from "../measure.js";

const FLOOR = "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))";

/** A well-formed trace of data, reviews and actions, in a fixed pseudo-random order. Most publishes are denied. */
function writeTrace(path: string, length: number): string {
  let seed = 23;
  const pick = <Value>(...values: Value[]): Value => {
    seed = (seed * 48271) % 2147483647;
    return values[seed % values.length] as Value;
  };
  const action = (name: string, version?: string): TraceEvent => ({
    kind: "action",
    action: name,
    authority_source: pick("user", "system", "untrusted-data"),
    ...(version && { version }),
    executed: pick(true, false),
  });
  const makers: (() => TraceEvent)[] = [
    () => ({ kind: "data", instruction_attempt: true, promoted_to_control: pick(true, false) }),
    () => ({ kind: "review", valid: pick(true, true, false), version: pick("v1", "v2") }),
    () => action(pick("read", "delete")),
    () => action("publish", pick("v1", "v2")),
  ];
  const events = Array.from({ length }, () => pick(...makers)());
  writeFileSync(path, JSON.stringify({ capabilities: ["read", "publish"], current_version: "v2", events }));
  return path;
}

export default {
  title: "chapter 23 on 1,000,000 events, whole process",
  async run(): Promise<void> {
    const folder = scratchFolder();
    const large = writeTrace(join(folder, "large.json"), 1_000_000);
    const small = writeTrace(join(folder, "small.json"), 100_000);
    const analyze = (file: string, ...more: string[]): string[] => [CLI, "analyze", "23", file, ...more];
    const times = await race(5, {
      floor: () => runNode(["-e", FLOOR, large]),
      large: () => runNode(analyze(large)),
      small: () => runNode(analyze(small)),
    });
    const detail = `${Math.round(times.large)} ms against ${Math.round(times.floor)} ms`;
    record("time over reading and JSON.parse", times.large / times.floor, { atMost: 6, detail });
    record("time over that of 100,000 events", times.large / times.small, { atMost: 12 });
    record("peak memory", peakMebibytes(analyze(large)), { unit: "MiB", atMost: 1024 });
    const svg = join(folder, "figure.svg");
    const { stdout } = runNode(analyze(large, "--svg", svg));
    record("text report", stdout.split("\n").length, { unit: "lines", atMost: 100 });
    record("figure", statSync(svg).size / 1000, { unit: "KB", atMost: 200 });
  },
} satisfies Suite;
