// What a learner's work must survive: a reload, a lost connection, a slow start, a reset and a new server.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { withoutChromium } from "../scripts/outside.js";
import * as assert from "./support/assert.js";
import { launchChromium } from "./support/browser.js";
import { cli } from "./support/cli.js";
import {
  chooseMenu,
  codeCells,
  labReady,
  openDocument,
  openLabPage,
  runAllCells,
  startLab,
  until,
} from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite("JupyterLab, when things go wrong", { skip: withoutChromium, seconds: 300 });

const CHAPTER = "notebooks/ch23-local-security-monitor.ipynb";
let browser;
let lab;
let page;
let problems;

const inWorkspace = (path) => join(lab.cwd, "my-lab", path);
const inFront = () => page.locator(".jp-NotebookPanel:visible");
const shown = (text) => inFront().locator(".jp-OutputArea-output").getByText(text).first().waitFor();
const prompts = () => inFront().locator(".jp-CodeCell .jp-InputPrompt").allTextContents();
const untilPrompts = (...expected) =>
  until(async () => (await prompts()).join() === expected.join()).catch(async () =>
    assert.equal(await prompts(), expected, `the prompts are ${await prompts()}, with ${await outputs()}`),
  );
const outputs = async () =>
  (await codeCells(page)).map((cell) =>
    cell.outputs.map((output) => String(output.text ?? output.evalue ?? output.data["text/plain"])).join(""),
  );

/** Code that waits until the test calls `release(name)`. */
const held = (name) =>
  `while (!require("node:fs").existsSync("${name}")) await new Promise((done) => setTimeout(done, 20));`;
const release = (name) => writeFileSync(inWorkspace(`notebooks/${name}`), "");

function writeNotebook(name, sources, { ids = true } = {}) {
  const cells = sources.map((source, index) => ({
    ...{ cell_type: "code", source, metadata: {}, outputs: [] },
    ...(ids && { id: `cell-${index}` }),
  }));
  const notebook = { nbformat: 4, nbformat_minor: ids ? 5 : 4, metadata: {}, cells };
  writeFileSync(inWorkspace(`notebooks/${name}`), JSON.stringify(notebook));
  return `notebooks/${name}`;
}

async function runNew(name, sources, options) {
  await chooseMenu(page, "File", "Close All Tabs");
  await openDocument(page, writeNotebook(name, sources, options));
  await chooseMenu(page, "Run", "Run All Cells");
}

async function reload(meanwhile = async () => {}) {
  await until(() => page.url().endsWith(".ipynb"));
  const address = page.url();
  await page.goto("about:blank");
  await meanwhile();
  await page.goto(address);
  await labReady(page);
}

async function save() {
  await page.evaluate(() => window.jupyterapp.shell.currentWidget.context.save());
}

async function runsEnded() {
  const kernels = await (await lab.api("GET", "/api/kernels")).json();
  const runs = await Promise.all(
    kernels.map(async ({ id }) => (await lab.api("GET", `/api/kernels/${id}/runs`)).json()),
  );
  return runs.flat().every(({ ended }) => ended);
}

test.before(async () => {
  [browser, lab] = await Promise.all([launchChromium(), startLab()]);
  ({ page, problems } = await openLabPage(browser, lab));
});
test.after(() => Promise.all([browser.close(), lab.stop()]));

function scenario(title, body) {
  test(title, async () => {
    await body();
    assert.equal(problems.splice(0), []);
  });
}

scenario("cells that are running or queued at a reload go on, and each runs once", async () => {
  const slow = `console.log("before"); ${held("one")} console.log("after", ++runs);`;
  await runNew("running.ipynb", ["let runs = 0; 7", slow, "++runs", 'throw new Error("late")', "++runs"]);
  await shown("before");
  await reload();
  await untilPrompts("[1]:", "[*]:", "[*]:", "[*]:", "[*]:");
  release("one");
  await untilPrompts("[1]:", "[2]:", "[3]:", "[4]:", "[ ]:");
  assert.equal(await outputs(), ["7", "before\nafter 1\n", "2", "late", ""]);
  await save();
});

scenario("outputs that were cleared and saved stay cleared", async () => {
  await page.evaluate(() => window.jupyterapp.commands.execute("notebook:clear-all-cell-outputs"));
  await save();
  await reload();
  await page.getByText("TypeScript (Boundary Lab) | Idle").waitFor();
  await chooseMenu(page, "Run", "Run Selected Cell and Do not Advance");
  await untilPrompts("[5]:", "[ ]:", "[ ]:", "[ ]:", "[ ]:");
  assert.equal(await outputs(), ["7", "", "", "", ""]);
  await save();
});

scenario("cells that end while no page is open are filled in, even in a notebook without cell ids", async () => {
  await runNew("away.ipynb", [`console.log("start"); ${held("two")} "end"`, "1 + 1"], { ids: false });
  await shown("start");
  await reload(async () => {
    release("two");
    await until(runsEnded);
  });
  await untilPrompts("[1]:", "[2]:");
  assert.equal(await outputs(), ["start\nend", "2"]);
  await save();
});

scenario("a cell that was edited or added, run and never saved comes back with the code that ran", async () => {
  await chooseMenu(page, "File", "Close All Tabs");
  await openDocument(page, writeNotebook("edited.ipynb", ["1"]));
  await inFront().locator(".jp-CodeCell .cm-content").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" + 10");
  await page.keyboard.press("Shift+Enter");
  await inFront().locator(".jp-CodeCell .cm-content").nth(1).click();
  await page.keyboard.insertText("6 * 7");
  await page.keyboard.press("Control+Enter");
  await shown("42");
  await reload();
  await untilPrompts("[1]:", "[2]:", "[ ]:");
  assert.equal(await outputs(), ["11", "42", ""]);
  assert.equal(
    (await codeCells(page)).map(({ source }) => source),
    ["1 + 10", "6 * 7", ""],
  );
  await save();
});

scenario("a cell that killed its kernel while no page was open says so", async () => {
  await runNew("fatal.ipynb", [`console.log("start"); ${held("three")} process.exit(1)`, "1 + 1"]);
  await shown("start");
  await reload(async () => {
    release("three");
    await until(runsEnded);
  });
  await shown("the kernel died while this cell was running");
  await untilPrompts("[1]:", "[ ]:");
  await save();
});

scenario("a cell's result arrives though the connection broke while it ran", async () => {
  await runNew("cut.ipynb", [`console.log("start"); ${held("four")} "end"`, "1 + 1"]);
  await shown("start");
  await page.evaluate(() => window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.reconnect());
  release("four");
  await untilPrompts("[1]:", "[2]:");
  assert.equal(await outputs(), ["start\nend", "2"]);
  await save();
});

scenario("cells that are run while the kernel starts or restarts wait for it, in order", async () => {
  await chooseMenu(page, "File", "Close All Tabs");
  for (const [address, prepare] of [
    [/api\/sessions(\?|$)/, (path) => window.jupyterapp.commands.execute("docmanager:open", { path }).then(() => {})],
    [/\/restart/, () => void window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()],
  ]) {
    let letThrough;
    const allowed = new Promise((resolve) => (letThrough = resolve));
    await page.route(address, async (route) => {
      if (route.request().method() === "POST") await allowed;
      await route.continue();
    });
    const path = "notebooks/early.ipynb";
    if (!existsSync(inWorkspace(path))) writeNotebook("early.ipynb", ["const six = 6", "six * 7"]);
    await page.evaluate(prepare, path);
    await page.getByText(/\| (Initializing|Restarting)/).waitFor();
    await chooseMenu(page, "Run", "Run All Cells");
    await untilPrompts("[*]:", "[*]:");
    letThrough();
    await untilPrompts("[1]:", "[2]:");
    assert.equal(await outputs(), ["", "42"]);
    await page.unroute(address);
  }
  await save();
});

scenario("reset backs up unsaved edits, and the backup runs and finds its solutions", async () => {
  await chooseMenu(page, "File", "Close All Tabs");
  await runAllCells(page, CHAPTER);
  await inFront().locator(".jp-CodeCell .cm-content").first().click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(" // never saved");
  const copies = inWorkspace(".boundary-lab/unsaved");
  const holdsEdit = (name) => !name.startsWith(".") && readFileSync(join(copies, name), "utf8").includes("never saved");
  await until(() => existsSync(copies) && readdirSync(copies).some(holdsEdit));
  assert.match(cli(["reset", "23"], { cwd: lab.cwd }).stdout, "that you had not saved");
  await reload();
  assert.not.match((await codeCells(page))[0].source, "never saved");

  const cells = await runAllCells(page, `backups/ch23-1/${CHAPTER}`);
  assert.match(cells[0].source, "// never saved");
  assert.is(await page.evaluate("[...jupyterapp.shell.widgets('main')][0].model.dirty"), false);
  await save();
  await inFront().locator('.jp-RenderedMarkdown a[href*="solutions/ch23.md"]').first().click();
  await page.locator(".jp-MarkdownViewer h1").waitFor();
});

scenario("Print gets the notebook with its figures and equations", async () => {
  await openDocument(page, `backups/ch23-1/${CHAPTER}`);
  await chooseMenu(page, "File", "Print…");
  const printed = page.frameLocator("iframe[srcdoc]");
  assert.match(await printed.locator("h1").textContent(), "A local security monitor");
  assert.ok((await printed.locator(".katex-display").count()) > 0);
  await until(() =>
    printed
      .locator("figure img")
      .first()
      .evaluate((image) => image.naturalWidth > 100),
  );
  assert.is(await printed.locator(".solution").count(), 0);
});

scenario("an image in Markdown shows, by an address that opens nothing else", async () => {
  writeFileSync(inWorkspace("docs/picture é.md"), "![lab](images/lab.png)");
  const image = (await openDocument(page, "docs/picture é.md")).locator("img");
  await until(() => image.evaluate(({ naturalWidth }) => naturalWidth > 100));
  const address = await image.getAttribute("src");
  assert.not.match(address, lab.token);
  const others = ["/files/docs/quiz.md", "/api/contents/docs/images/lab.png", "/api/kernels"];
  for (const path of others) assert.is((await fetch(lab.origin + path + new URL(address).search)).status, 403);
});

test("another server on this machine is sent no cookie, and cannot read the page's storage", async () => {
  const received = [];
  const other = createServer((request, response) => {
    received.push(JSON.stringify([request.url, request.headers]));
    response.setHeader("content-type", "text/html").end("other");
  }).listen(0, "127.0.0.1");
  await once(other, "listening");
  const tab = await page.context().newPage();
  await tab.goto(`http://127.0.0.1:${other.address().port}/`);
  assert.is(await tab.evaluate("JSON.stringify(localStorage)"), "{}");
  await tab.close();
  other.close();
  problems.length = 0;
  assert.ok(received.length > 0);
  assert.not.match(received.join(), /cookie/i);
  assert.not.match(received.join(), lab.token);
  assert.equal(await page.context().cookies(), []);
});

test("a browser without the token is told what to do", async () => {
  const stranger = await browser.newPage();
  await stranger.goto(`${lab.origin}/lab`);
  await stranger.getByText("The token is missing or out of date").waitFor();
  await stranger.close();
});

test("a tab that outlived its server can save once the new address has been opened", async () => {
  writeFileSync(inWorkspace("note.txt"), "");
  await (await openDocument(page, "note.txt")).locator(".cm-content").click();
  await page.keyboard.insertText("kept");
  await lab.stop();
  lab = await startLab({ cwd: lab.cwd, state: lab.state, flags: ["--port", String(lab.port), "--no-browser"] });
  await (await page.context().newPage()).goto(lab.url);
  await page.waitForFunction((token) => window.jupyterapp.serviceManager.serverSettings.token === token, lab.token);
  await save();
  assert.is(readFileSync(inWorkspace("note.txt"), "utf8"), "kept");
});

test.run();
