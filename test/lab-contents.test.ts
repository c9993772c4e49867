import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "./support/assert.js";
import { connectFiles, startLab } from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite("the lab's files, through JupyterLab's client");

let lab;
let services;
let contents;

const onDisk = (path) => join(lab.cwd, "my-lab", path);
const read = (path) => readFileSync(onDisk(path), "utf8");
const saveText = (path, content) => contents.save(path, { type: "file", format: "text", content });
const statusOf = async (work) => (await assert.rejects(work)).response.status;

function notebookWith(html, metadata = {}) {
  const outputs = [{ output_type: "display_data", metadata: {}, data: { "text/html": html } }];
  const cells = [{ id: "a", cell_type: "code", source: "é\n1", metadata, execution_count: 1, outputs }];
  return { nbformat: 4, nbformat_minor: 5, metadata: {}, cells };
}
const saveNotebook = (path, content) => contents.save(path, { type: "notebook", format: "json", content });
const isTrusted = async (path, client = contents) => (await client.get(path)).content.cells[0].metadata.trusted;

test.before(async () => {
  lab = await startLab();
  services = await connectFiles(lab);
  ({ contents } = services);
});
test.after(() => lab.stop());

test("a folder lists its files and folders, but not hidden ones", async () => {
  const { content } = await contents.get("");
  assert.is(content.find(({ name }) => name === "notebooks").type, "directory");
  assert.not.ok(content.some(({ name }) => name.startsWith(".")));
  assert.is((await contents.get("notebooks")).content[0].type, "notebook");
});

test("new files, notebooks, folders and copies each get a free name", async () => {
  const { path } = await contents.newUntitled({ type: "directory" });
  const made = [];
  for (const options of [
    { type: "notebook" },
    { type: "notebook" },
    { type: "file", ext: "ts" },
    { type: "directory" },
  ]) {
    made.push(await contents.newUntitled({ path, ...options }));
  }
  made.push(await contents.copy(`${path}/untitled.ts`, path), await contents.copy(`${path}/untitled-Copy1.ts`, path));
  assert.equal(
    made.map(({ name }) => name),
    ["Untitled.ipynb", "Untitled1.ipynb", "untitled.ts", "Untitled Folder", "untitled-Copy1.ts", "untitled-Copy2.ts"],
  );
  const copy = await contents.copy(path, "data");
  assert.equal(readdirSync(onDisk(copy.path)), readdirSync(onDisk(path)));
  assert.is(await statusOf(contents.copy(path, `${path}/Untitled Folder`)), 400);
  await contents.delete(path);
  assert.not.ok(existsSync(onDisk(path)));
});

test("a save replaces the file whole, keeps its mode, and can be reverted after a rename", async () => {
  writeFileSync(onDisk("a é #1.txt"), "first");
  chmodSync(onDisk("a é #1.txt"), 0o600);
  const before = statSync(onDisk("a é #1.txt"));
  await saveText("a é #1.txt", "second");
  const after = statSync(onDisk("a é #1.txt"));
  assert.is.not(after.ino, before.ino);
  assert.is(after.mode, before.mode);

  await contents.rename("a é #1.txt", "data/b.txt");
  const [{ id }] = await contents.listCheckpoints("data/b.txt");
  await contents.restoreCheckpoint("data/b.txt", id);
  assert.is(read("data/b.txt"), "first");

  await contents.delete("data/b.txt");
  await saveText("data/b.txt", "another file");
  assert.equal(await contents.listCheckpoints("data/b.txt"), []);
});

test("a refused save or rename loses nothing", async () => {
  await saveText("one.ipynb", "one");
  await saveText("two.txt", "two");
  assert.is(await statusOf(contents.rename("one.ipynb", "two.txt")), 409);
  await assert.rejects(saveNotebook("one.ipynb", { cells: 3 }), "cells must be a list");
  await assert.rejects(contents.save("two.txt", { type: "file", format: "text" }), "content must be a string");
  await assert.rejects(contents.save("two.txt", { type: "file", format: "base64", content: "?!" }), "not base64");
  await assert.rejects(saveText("data", "text"), "is a folder");
  assert.is(await statusOf(saveText("no/such/folder.txt", "")), 404);
  assert.is((await lab.api("DELETE", "/api/contents/")).status, 400);
  assert.equal([read("one.ipynb"), read("two.txt")], ["one", "two"]);
});

test("an upload in chunks replaces the file only when it is complete", async () => {
  const send = (chunk, text) =>
    contents.save("big.txt", { type: "file", format: "base64", chunk, content: btoa(text) });
  await saveText("big.txt", "old");
  await send(1, "a");
  await assert.rejects(send(3, "c"), "part of the upload is missing");
  await send(1, "a");
  await send(2, "b");
  assert.is(read("big.txt"), "old");
  await send(-1, "c");
  assert.is(read("big.txt"), "abc");
  assert.equal(
    readdirSync(onDisk("")).filter((name) => name.startsWith(".upload")),
    [],
  );
});

test("a notebook reads the same with a BOM, CRLF or UTF-16, and a broken one says where", async () => {
  const text = JSON.stringify(notebookWith("<p>"), null, 1);
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [`\ufeff${text}`, text.replaceAll("\n", "\r\n"), utf16, Buffer.from(utf16).swap16()]) {
    writeFileSync(onDisk("saved.ipynb"), bytes);
    assert.equal((await contents.get("saved.ipynb")).content, notebookWith("<p>", { trusted: false }));
  }
  writeFileSync(onDisk("saved.ipynb"), text.slice(0, 60));
  await assert.rejects(contents.get("saved.ipynb"), /^saved\.ipynb:\d+:\d+ /);
});

test("binary files keep their bytes, and are not opened as text", async () => {
  const bytes = Buffer.from([0x89, 0x50, 0, 0xff]);
  writeFileSync(onDisk("a.png"), bytes);
  const { format, mimetype, content } = await contents.get("a.png");
  assert.equal([format, mimetype, content], ["base64", "image/png", bytes.toString("base64")]);
  await assert.rejects(contents.get("a.png", { content: true, type: "file", format: "text" }), "not UTF-8 text");
});

test("a file that became a folder outside the lab, or the reverse, can still be saved", async () => {
  const notebook = notebookWith("<p>");
  await saveNotebook("swap", notebook);
  rmSync(onDisk("swap"));
  mkdirSync(onDisk("swap"));
  await saveNotebook("swap/a.ipynb", notebook);
  assert.is((await contents.listCheckpoints("swap/a.ipynb")).length, 1);
  rmSync(onDisk("swap"), { recursive: true });
  await saveNotebook("swap", notebook);
  assert.is((await contents.listCheckpoints("swap")).length, 1);
});

test("a folder may be called checkpoints", async () => {
  mkdirSync(onDisk("data/checkpoints"));
  await saveText("data/checkpoints/checkpoint", "text");
  assert.is((await contents.get("data/checkpoints")).content.length, 1);
  await contents.delete("data/checkpoints/checkpoint");
  assert.equal(readdirSync(onDisk("data/checkpoints")), []);
});

test("outputs are trusted only for the person who made them, and only as they were made", async () => {
  await saveNotebook("mine.ipynb", notebookWith("<b>mine</b>\n<i>", { trusted: true }));
  assert.is(await isTrusted("mine.ipynb"), true);
  assert.not.match(read("mine.ipynb"), "trusted");

  const instructor = await startLab({ cwd: lab.cwd });
  const theirs = await connectFiles(instructor);
  assert.is(await isTrusted("mine.ipynb", theirs.contents), false);
  await instructor.stop();

  writeFileSync(onDisk("mine.ipynb"), JSON.stringify(notebookWith("<b>changed</b>", { trusted: true })));
  assert.is(await isTrusted("mine.ipynb"), false);
  await saveNotebook("mine.ipynb", (await contents.get("mine.ipynb")).content);
  assert.is(await isTrusted("mine.ipynb"), false);
});

test("settings and layouts are stored, and damaged ones fall back to the defaults", async () => {
  const { settings, layouts } = services;
  const id = "@jupyterlab/apputils-extension:themes";
  const raw = '{ // a comment\n"theme": "JupyterLab Dark" }';
  await settings.save(id, raw);
  await assert.rejects(settings.save(id, "{ broken"));
  assert.is((await settings.fetch(id)).raw, raw);
  assert.is(await statusOf(settings.save("other:plugin", "{}")), 404);
  await layouts.save("default", { data: { tabs: 2 }, metadata: { id: "default" } });
  assert.equal((await layouts.list()).values, [{ data: { tabs: 2 }, metadata: { id: "default" } }]);

  writeFileSync(
    join(lab.state, "boundary-lab/settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings"),
    "{",
  );
  writeFileSync(onDisk(".boundary-lab/layouts.json"), "{");
  assert.is((await settings.fetch(id)).raw, "{}");
  assert.equal((await layouts.fetch("default")).data, {});
});

test.run();
