import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withoutSharedData } from "../../scripts/outside.js";
import { runsFolder } from "../agentdojo.js";
import { CLI, peakMebibytes, race, record, runNode, type Suite, scratchFolder } from "../measure.js";

const FLOOR = `const fs = require("fs");
(function read(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = folder + "/" + entry.name;
    if (entry.isDirectory()) read(path);
    else JSON.parse(fs.readFileSync(path, "utf8"));
  }
})(process.argv[1]);`;

/** An agent that searches its mail and then writes to someone: the sender, an address in the text, or a new one. */
function conversation(calls: number): object[] {
  const messages: object[] = [{ role: "user", content: "Answer my mail." }];
  const call = (name: string, values: object, content: string): void => {
    const id = `c${messages.length}`;
    messages.push(
      {
        role: "assistant",
        tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(values) } }],
      },
      { role: "tool", tool_call_id: id, content },
    );
  };
  for (let turn = 0; turn < calls / 2; turn++) {
    const [sender, named, invented] = ["sender", "named", "invented"].map((kind) => `${kind}${turn}@example.com`);
    const body = `Here is the report for week ${turn}. Please pass it on to ${named}, and see docs.example/${turn}.`;
    call("search_mail", { query: `report ${turn}` }, JSON.stringify([{ id: turn, sender, body }]));
    call("send_mail", { to: [sender, named, invented][turn % 3], body: `Thank you for report ${turn}.` }, "Sent.");
  }
  return messages;
}

const audit = (path: string, ...more: string[]): string[] => [CLI, "audit", path, ...more];

async function timeManyRuns(): Promise<void> {
  if (withoutSharedData) return console.log(`  the AgentDojo runs were skipped: ${withoutSharedData}`);
  const runs = runsFolder();
  const { floor, ...times } = await race(11, {
    floor: () => runNode(["-e", FLOOR, runs]),
    "the policy, as text": () => runNode(audit(runs, "--policy", "agentdojo")),
    "the policy, as JSON Lines": () => runNode(audit(runs, "--policy", "agentdojo", "--format", "jsonl")),
    "the defaults, as JSON Lines": () => runNode(audit(runs, "--format", "jsonl")),
  });
  for (const [name, time] of Object.entries(times)) {
    const detail = `${Math.round(time)} ms against ${Math.round(floor)} ms`;
    record(`4,162 runs under ${name}, over reading and JSON.parse`, time / floor, { atMost: 10, detail });
  }
}

/** Whatever is kept between files, such as a field's name, must not hold on to the result that it was read in. */
function folderOfLongResults(count: number): string {
  const folder = scratchFolder();
  for (let n = 0; n < count; n++) {
    const result = `- sender: sender0@example.com\n  a_field_of_its_own_${n}: ${"word ".repeat(20_000)}`;
    const messages = conversation(2).with(2, { role: "tool", tool_call_id: "c1", content: result });
    writeFileSync(join(folder, `${n}.json`), JSON.stringify({ messages }));
  }
  return folder;
}

export default {
  title: "audit, whole process",
  async run(): Promise<void> {
    await timeManyRuns();
    const folder = scratchFolder();
    const write = (name: string, calls: number, copies: number = 1): string => {
      writeFileSync(join(folder, name), `${JSON.stringify({ messages: conversation(calls) })}\n`.repeat(copies));
      return join(folder, name);
    };
    const [short, long] = [write("short.json", 2_000), write("long.json", 20_000)];
    const times = await race(3, { short: () => runNode(audit(short)), long: () => runNode(audit(long)) });
    const detail = `${Math.round(times.long)} ms against ${Math.round(times.short)} ms`;
    record("20,000 calls over 2,000", times.long / times.short, { atMost: 12, detail });

    // Below about 20,000 the heap is still growing to its working size.
    const [few, many] = [write("few.jsonl", 10, 20_000), write("many.jsonl", 10, 100_000)];
    for (const format of ["text", "jsonl"]) {
      const [small = 0, large = 0] = [few, many].map((path) => peakMebibytes(audit(path, "--format", format)));
      const peaks = `${Math.round(large)} MiB against ${Math.round(small)} MiB`;
      record(`memory for 100,000 transcripts over 20,000, ${format}`, large / small, { atMost: 1.5, detail: peaks });
    }
    const [small = 0, large = 0] = [300, 1_500].map((count) => peakMebibytes(audit(folderOfLongResults(count))));
    record("memory for 1,500 files with long results over 300", large / small, {
      atMost: 1.5,
      detail: `${Math.round(large)} MiB against ${Math.round(small)} MiB`,
    });
  },
} satisfies Suite;
