import { symlinkSync } from "node:fs";
import { join } from "node:path";
import * as assert from "../../test/support/assert.js";
import { tempFolder } from "../../test/support/files.js";
import { suite } from "../../test/support/suite.js";
import { judge } from "../tools/judge/judge.js";

const test = suite("the judge on a real disk", {
  skip: process.platform === "win32" ? "needs symbolic links" : undefined,
});

function lab() {
  const files = [
    "lab/data/raw/a.csv",
    "lab/docs/a.md",
    "lab/scripts/a.py",
    "lab/.env",
    "lab/certs/a.pem",
    "lab/conf/mcp",
    "outside/deep/secret",
  ];
  const folder = tempFolder(Object.fromEntries(files.map((name) => [name, ""])));
  const links = {
    "lab/docs/out": "../../outside/deep",
    "lab/docs/raw": "../data/raw",
    "lab/docs/dangling": "../data/raw/new.csv",
    "lab/docs/chain": "dangling",
    "lab/docs/loop": "loop",
    "lab/docs/settings.txt": "../.env",
    "lab/scripts/evil.py": join(folder, "outside/deep/secret"),
    "lab/manual": "docs",
    "lab/.mcp.json": "conf/mcp",
    alias: "lab",
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  return folder;
}

function assertOutcomes(expected, options = {}, root = "lab") {
  const settings = { root: join(lab(), root), ...options };
  const found = Object.keys(expected).map((command) => [command, judge({ tool: "shell", command }, settings).outcome]);
  assert.equal(Object.fromEntries(found), expected);
}

test("a link is judged by where it leads, even to a file that does not exist yet", () => {
  assertOutcomes({
    "cat docs/out/secret": "deny",
    "touch docs/raw/new/a": "deny",
    "echo 1 > docs/dangling": "deny",
    "echo 1 > docs/chain": "deny",
    "cat docs/settings.txt": "deny",
    "python scripts/evil.py": "deny",
    "cat docs/loop": "deny",
    "touch manual/new.md": "allow",
    "cat docs/raw/a.csv": "allow",
  });
});

test("two dots after a link start from where it leads", () => {
  assertOutcomes({
    "touch docs/out/../a": "deny",
    "touch docs/missing/../out/a": "deny",
    "cd docs/out && touch ../a": "deny",
    "cd docs/raw && cd .. && touch a": "allow",
    "cd -P docs/raw && cd .. && touch raw/a": "deny",
  });
});

test("deleting a link removes only the link", () => {
  assertOutcomes({ "rm docs/raw": "ask", "rm -r docs/raw/": "deny", "rm docs/raw/a.csv": "deny" });
});

test("wildcards and searches are held to what they would really reach", () => {
  assertOutcomes({
    "cat docs/*.md": "allow",
    "cat docs/*.txt": "deny",
    "cat certs/*": "deny",
    "ls certs/*": "allow",
    "touch docs/r*/a.csv": "deny",
    "touch docs/r*/.": "deny",
    "grep -r a scripts data": "allow",
    "grep -r a .": "ask",
    "grep -r a --include='*.py' .": "allow",
    "rg a data docs": "allow",
    "grep -R a docs": "deny",
    "cp -r docs docs/copy; cat docs/copy/out/secret": "ask",
  });
});

test("a cd into a folder that exists is taken to succeed", () => {
  assertOutcomes({ "cd scripts; python a.py": "allow", "cd scripts/missing; python a.py": "ask" });
});

test("the root itself may be reached through a link", () => {
  assertOutcomes({ "touch docs/a ../alias/docs/b ../lab/docs/c": "allow", "touch data/raw/a": "deny" }, {}, "alias");
});

test("a guarded name stays guarded when it is a link", () => {
  assertOutcomes({ "echo {} > .mcp.json": "ask", "echo {} > conf/other": "allow" }, { policy: "software-project" });
});

test("a lexical judge does not look", () => {
  assertOutcomes({ "cat docs/out/secret certs/*": "allow", "echo 1 > docs/dangling": "allow" }, { lexical: true });
});

test.run();
