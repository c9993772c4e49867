// Drives `boundary-lab open`: as a process, through its HTTP API, and in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { CLI } from "./cli.js";
import { tempFolder } from "./files.js";

const PATIENCE_MS = 100_000;

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill();
});

/** Waits until `condition` gives something truthy, and returns that. */
export async function until(condition) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await delay(50)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`never came true: ${condition}`);
}

/**
 * Runs `open` in `cwd` until it prints its address. `cli` is the path of main.js, in a checkout or an installed package.
 * `state` stands in for the user's own folder of settings and trust; pass the same one to be the same person.
 * `through` is a command that runs it.
 */
export async function startLab({
  cli = CLI,
  cwd = tempFolder(),
  args = [],
  flags = ["--port", "0", "--no-browser"],
  state = tempFolder(),
  env = {},
  through = [],
} = {}) {
  const options = { cwd, env: { ...process.env, XDG_STATE_HOME: state, ...env } };
  const [program, ...words] = [...through, process.execPath, cli, "open", ...args, ...flags];
  const child = spawn(program, words, options);
  running.add(child);
  const closed = once(child, "close").finally(() => running.delete(child));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
  await until(() => output.stdout.includes("\n") || !running.has(child));
  if (!running.has(child)) throw new Error(`open ended early: ${output.stderr}`);

  const url = new URL(output.stdout.trim());
  const token = url.searchParams.get("token");
  return {
    cwd,
    state,
    output,
    token,
    pid: child.pid,
    url: url.href,
    origin: url.origin,
    port: Number(url.port),
    /** A request with the token. `body` is sent as JSON. */
    api: (method, path, body = undefined) =>
      fetch(url.origin + path, { method, headers: { authorization: `token ${token}` }, body: JSON.stringify(body) }),
    /** Resolves with the exit code. */
    async stop(signal = "SIGINT") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

/** Opens the printed address in a new profile. `problems` gathers console errors and requests to anywhere else. */
export async function openLabPage(browser, lab, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const problems = [];
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== lab.origin) problems.push(`request to ${url}`);
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
  });
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(lab.url);
  await labReady(page);
  return { page, problems };
}

/** Waits until a page that has just loaded is ready for a person. */
export async function labReady(page) {
  await page.waitForFunction(() => window.jupyterapp);
  await page.evaluate(() => window.jupyterapp.restored);
  // The document in the address opens last, and takes the focus.
  await page.waitForFunction(() => {
    const { treePath } = JSON.parse(document.querySelector("#jupyter-config-data").textContent);
    return !treePath.includes(".") || window.jupyterapp.shell.currentWidget?.context?.path === treePath;
  });
  await page.waitForFunction(() => !document.querySelector("#jupyterlab-splash, .jp-mod-restoring"));
}

/** Clicks through the main menu, such as `chooseMenu(page, "File", "New", "Notebook")`. */
export async function chooseMenu(page, menu, ...items) {
  await page.getByRole("menubar").getByText(menu, { exact: true }).click();
  for (const item of items) await page.locator(".lm-Menu").last().getByText(item, { exact: true }).click();
}

/** Opens a file of the workspace. For a notebook, waits for its kernel too. Returns the document's locator. */
export async function openDocument(page, path) {
  const id = await page.evaluate(async (path) => {
    const widget = await window.jupyterapp.commands.execute("docmanager:open", { path });
    await widget.context.ready;
    if (path.endsWith(".ipynb")) await widget.sessionContext.ready;
    return widget.id;
  }, path);
  await page.waitForFunction((id) => window.jupyterapp.shell.currentWidget?.id === id, id);
  return page.locator(`[id="${id}"]`);
}

/** The code cells of the notebook in front, as nbformat has them. */
export function codeCells(page) {
  return page.evaluate(() =>
    window.jupyterapp.shell.currentWidget.model.toJSON().cells.filter((cell) => cell.cell_type === "code"),
  );
}

/** Opens a notebook, runs it from the menu, and returns its code cells. Throws if one of them fails. */
export async function runAllCells(page, path) {
  await openDocument(page, path);
  await page.evaluate(() => window.jupyterapp.commands.execute("notebook:clear-all-cell-outputs"));
  await chooseMenu(page, "Run", "Run All Cells");
  return until(async () => {
    const cells = await codeCells(page);
    const error = cells.flatMap(({ outputs }) => outputs).find(({ output_type }) => output_type === "error");
    if (error) throw new Error(`${path}: a cell failed with ${error.ename}: ${error.evalue}`);
    const busy = await page.evaluate(
      () => window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.status !== "idle",
    );
    const done = !busy && cells.every((cell) => cell.execution_count !== null || cell.source.trim() === "");
    return done && codeCells(page);
  });
}

/** JupyterLab's own client library, and its settings for a running lab. */
async function clientFor(lab) {
  const client = await import("@jupyterlab/services");
  // It announces every socket and reconnection there.
  console.debug = console.warn = () => {};
  const options = { baseUrl: `${lab.origin}/`, appUrl: "lab", token: lab.token };
  return { client, serverSettings: client.ServerConnection.makeSettings(options) };
}

export async function connectFiles(lab) {
  const { client, serverSettings } = await clientFor(lab);
  return {
    contents: new client.ContentsManager({ serverSettings }),
    settings: new client.SettingManager({ serverSettings }),
    layouts: new client.WorkspaceManager({ serverSettings }),
  };
}

/** These managers poll, so call `dispose` when done. */
export async function connectKernels(lab) {
  const { client, serverSettings } = await clientFor(lab);
  const kernels = new client.KernelManager({ serverSettings });
  const sessions = new client.SessionManager({ serverSettings, kernelManager: kernels });
  await sessions.ready;
  const dispose = () => {
    sessions.dispose();
    kernels.dispose();
  };
  return { kernels, sessions, dispose };
}

/** Runs code on a kernel connection. Returns what it printed, and the name of its error. */
export async function execute(kernel, code) {
  const future = kernel.requestExecute({ code });
  let printed = "";
  future.onIOPub = ({ content }) => (printed += content.text ?? "");
  const { content } = await future.done;
  return { printed: printed.trim(), error: content.ename };
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
