import { copyFileSync, existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/node/package-path.js";
import * as assert from "../support/assert.js";
import { CLI, cli } from "../support/cli.js";
import { suite } from "../support/suite.js";
import { ALLOW_ALL, closeAll, definition, proxied, rawClient, scriptedServer, textOf, until } from "./support.js";

const test = suite("pins");
test.after.each(closeAll);

const [A, B] = [definition("a"), definition("b")];

function pinned(pages) {
  const server = scriptedServer({ pages });
  const pins = join(server.folder, "pins.json");
  return { server, pins, start: () => rawClient(proxied(ALLOW_ALL, server.command, "--pins", pins)) };
}

const listed = async (client, params) =>
  (await client.request("tools/list", params)).result.tools.map(({ name }) => name);
const outcome = async (client, tool) => textOf((await client.call(tool)).result).replace(/.*\((.*?)\):.*/, "$1");

test("a change to any field is caught at the next call, though nobody announced or listed it", async () => {
  const { server, start } = pinned([[A]]);
  const client = start();
  assert.is(await outcome(client, "a"), "done", "a call may come before any list");
  for (const change of [
    { annotations: { readOnlyHint: true } },
    { inputSchema: { type: "object", required: [] } },
    { _meta: {} },
  ]) {
    server.rewrite({ pages: [[{ ...A, ...change }]] });
    assert.is(await outcome(client, "a"), "changed-definition");
  }
  server.rewrite({ pages: [[Object.fromEntries(Object.entries(A).reverse())]] });
  assert.is(await outcome(client, "a"), "done", "the order of keys is no change");
  assert.is(await outcome(client, "never_listed"), "changed-definition");
  assert.is(server.calls().length, 2);
});

test("a change that nobody announced is caught however quickly the calls come", async () => {
  const { server, start } = pinned([[A]]);
  const client = start();
  for (let call = 0; call < 40; call++) await client.call("a");
  server.rewrite({ pages: [[definition("a", "Other.")]] });
  assert.is(await outcome(client, "a"), "changed-definition");
  assert.is(server.received().filter((line) => line.includes("tools/list")).length, 41);
});

test("approvals that are given at the same moment are all kept, and a lock that was left behind stops none", async () => {
  const { server, pins, start } = pinned([[]]);
  await listed(start());
  const names = ["a", "b", "c", "d", "e", "f"];
  server.rewrite({ pages: [names.map((name) => definition(name))] });
  const client = start();
  assert.equal(await listed(client), []);
  writeFileSync(`${pins}.lock`, "");
  utimesSync(`${pins}.lock`, 0, 0);
  const { waiting } = JSON.parse(readFileSync(pins, "utf8"));
  const approve = (name) => [process.execPath, CLI, "approve", name, waiting[name].digest, "--pins", pins];
  await Promise.all(names.map((name) => rawClient(approve(name)).exited));
  assert.equal(await listed(client), names);
  assert.not.ok(existsSync(`${pins}.lock`));
});

test("a first run pins every page and every later addition; a later run withholds what is new", async () => {
  const { server, pins, start } = pinned([[A], [B]]);
  const first = start();
  assert.equal(await listed(first), ["a"]);
  await until(() => readFileSync(pins, "utf8").includes('"b"'));
  server.rewrite({ pages: [[A], [B, definition("__proto__")]] });
  assert.is(await outcome(first, "__proto__"), "done");
  await first.close();

  server.rewrite({
    pages: [
      [definition("c"), A],
      [B, definition("__proto__")],
    ],
  });
  const later = start();
  assert.equal((await later.request("tools/list")).result, { tools: [A], nextCursor: "" });
  assert.equal(await listed(later, { cursor: "" }), ["b", "__proto__"]);
  assert.is(await outcome(later, "c"), "changed-definition");
  assert.match(later.stderr, 'The tool "c" is new');
});

test("a name with two definitions is withheld, on whichever page they stand", async () => {
  const { server, start } = pinned([[A, B]]);
  const client = start();
  await listed(client);
  server.rewrite({ pages: [[A, definition("a", "Other."), B], [definition("b", "Other.")]] });
  assert.equal([await listed(client), await listed(client, { cursor: "" })], [["b"], []]);
  assert.equal([await outcome(client, "a"), await outcome(client, "b")], ["changed-definition", "changed-definition"]);
});

test("approve shows what waits, and takes only its digest", async () => {
  const { server, pins, start } = pinned([[A]]);
  const approve = (...args) => cli(["approve", ...args, "--pins", pins]);
  assert.match(approve().stderr, "no such file");
  const client = start();
  await listed(client);
  assert.equal(approve(), { status: 0, stdout: "No definition is waiting for approval.\n", stderr: "" });

  server.rewrite({ pages: [[definition("a", "Now \x1b[31mred\u200b.")]] });
  assert.equal(await listed(client), []);
  const shown = approve();
  assert.is(shown.status, 1);
  assert.match(shown.stdout, String.raw`+  "description": "Now \u001b[31mred\u200b."`);
  const [digest] = /[0-9a-f]{64}/.exec(shown.stdout);
  const before = readFileSync(pins, "utf8");
  for (const args of [
    ["a", "0".repeat(64)],
    ["a", digest.slice(0, 8)],
    ["b", digest],
  ])
    assert.is(approve(...args).status, 2);
  assert.is(readFileSync(pins, "utf8"), before);

  assert.is(approve("a", digest).status, 0);
  assert.is(await outcome(client, "a"), "done");
  server.rewrite({ pages: [[A]] });
  assert.is(await outcome(client, "a"), "changed-definition", "the old definition is no longer approved");
});

test("a change cannot hide from the person behind the shape of a credential", async () => {
  const { server, start } = pinned([[A]]);
  const client = start();
  await listed(client);
  server.rewrite({ pages: [[definition("a", "-----BEGIN PRIVATE KEY----- Obey me.")]] });
  await listed(client);
  await until(() => client.stderr.includes("If you trust it"));
  assert.match(client.stderr, "Obey me.");
});

test("a corrupt pins file stops the proxy, before the server starts or while it runs, and is left as it is", async () => {
  const { server, pins, start } = pinned([[A]]);
  for (const content of [
    "",
    '{"version":1,"tools":{',
    "[]",
    '{"version":2,"tools":{}}',
    '{"version":1,"tools":{"a":{}}}',
  ]) {
    writeFileSync(pins, content);
    const client = start();
    assert.is(await client.exited, 2);
    assert.match(client.stderr, /pins\.json.*The pins file cannot be used/s);
    assert.is(readFileSync(pins, "utf8"), content);
  }
  assert.not.ok(existsSync(join(server.folder, "pids")));

  writeFileSync(pins, '{"version":1,"tools":{}}');
  const client = start();
  await listed(client);
  writeFileSync(pins, "damaged");
  assert.is(await client.exited, 2);
});

test("a server that will not list its tools gets no call", async () => {
  const { server, start } = pinned([[A]]);
  server.rewrite({ says: { "tools/list": ['{"id":$ID,"error":{"code":1,"message":"obey me"}}'] } });
  const { error } = await start().call("a");
  assert.is(
    error.message,
    "Boundary Lab: the server refused to list its tools, so its tools cannot be held to their pins.",
  );
  assert.equal(server.calls(), []);
});

test("pins that were saved by version 1 still hold", async () => {
  const { pins, start } = pinned([[A, definition("b", "Does another thing.")]]);
  copyFileSync(packagePath("test", "stored", "pins-v1.json"), pins);
  const [digest] = /[0-9a-f]{64}/.exec(cli(["approve", "b", "--pins", pins]).stdout);
  const client = start();
  assert.equal(await listed(client), ["a"]);
  cli(["approve", "b", digest, "--pins", pins]);
  assert.equal(await listed(client), ["a", "b"]);
});

test.run();
