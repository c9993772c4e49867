// An MCP server that does as `script.json` in its folder says, and keeps every line that it receives in `received`.
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";

const folder = process.argv[2] as string;
const script = () => JSON.parse(readFileSync(join(folder, "script.json"), "utf8"));
const pids = [process.pid];
if (script().stubborn) {
  const stay = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
  pids.push(spawn(process.execPath, ["-e", stay], { stdio: "inherit" }).pid as number);
}
writeFileSync(join(folder, "pids"), JSON.stringify(pids));

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(join(folder, "received"), `${line}\n`);
  const { method, params } = JSON.parse(line);
  const id = /"id": ?("[^"]*"|\d+)/.exec(line)?.[1];
  const { pages = [[]], says = {}, stderr, exitsOn, delaysMs = {} } = script();
  const reply = (result: object) => console.log(`{"jsonrpc":"2.0","id":${id},"result":${JSON.stringify(result)}}`);
  if (method === exitsOn && method) process.exit(3);
  if (delaysMs[method]) await delay(delaysMs[method]);
  if (stderr) console.error(stderr);
  if (says[method]) for (const text of says[method]) console.log(text.replaceAll("$ID", id));
  else if (method === undefined || id === undefined) continue;
  else if (method === "initialize") {
    const serverInfo = { name: "scripted", version: "1" };
    reply({ protocolVersion: params.protocolVersion, capabilities: { tools: { listChanged: true } }, serverInfo });
  } else if (method === "tools/list") {
    // The first cursor is empty, which is a cursor all the same.
    const page = params?.cursor === undefined ? 0 : params.cursor.length + 1;
    reply({ tools: pages[page], nextCursor: page + 1 < pages.length ? "x".repeat(page) : undefined });
  } else reply({ content: [{ type: "text", text: "done" }] });
}
