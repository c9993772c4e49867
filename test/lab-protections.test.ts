import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { WebSocket } from "ws";
import * as assert from "./support/assert.js";
import { tempFolder } from "./support/files.js";
import { startLab } from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite("the server's protections");

const TEXT = { type: "file", format: "text", content: "changed" };
let lab;
let authorization;

/** Unlike fetch, this sends the path and the headers exactly as they are given. Always to the lab's own port. */
async function send(method, path, headers = {}, body = undefined) {
  const sent = request({ host: "127.0.0.1", port: lab.port, method, path, headers }).end(JSON.stringify(body));
  const [response] = await once(sent, "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
const statusOf = async (...args) => (await send(...args)).status;

function socketStatus(path, headers) {
  const socket = new WebSocket(`ws://127.0.0.1:${lab.port}${path}`, { headers });
  return new Promise((resolve) => {
    socket.on("open", () => resolve(101)).on("unexpected-response", (_, response) => resolve(response.statusCode));
  }).finally(() => socket.on("error", () => {}).terminate());
}

test.before(async () => {
  lab = await startLab({
    cwd: tempFolder({ "outside/secret.txt": "private words", "my-lab-2/secret.txt": "private words" }),
  });
  authorization = `token ${lab.token}`;
});
test.after(() => lab.stop());

test("every API and file needs the token, as a header or a query, and never as a cookie", async () => {
  const apis = ["contents", "kernels", "sessions", "kernelspecs", "me"].map((name) => `/api/${name}`);
  const others = ["/lab/api/settings", "/lab/api/workspaces", "/nbconvert/html/notebooks/00-orientation.ipynb"];
  const cookie = `boundary-lab-${lab.port}=${lab.token}; token=${lab.token}`;
  for (const path of [...apis, ...others, "/files/data/examples/ch23.json"]) {
    const wrong = "0".repeat(lab.token.length);
    assert.is(await statusOf("GET", path), 403, path);
    assert.is(await statusOf("GET", `${path}?token=&key=`, { authorization: `token ${wrong}`, cookie }), 403);
    assert.is(await statusOf("GET", path, { authorization }), 200, path);
    assert.is(await statusOf("GET", `${path}?token=${lab.token}`), 200, path);
  }
  assert.is(await statusOf("PUT", "/lab/api/unsaved/data/examples/ch23.json", {}, TEXT), 403);
});

test("the page sets no cookie and holds no token, and refuses a wrong one", async () => {
  for (const query of ["", `?token=${lab.token}`]) {
    const { status, headers, body } = await send("GET", `/lab${query}`);
    assert.equal([status, headers["set-cookie"]], [200, undefined]);
    assert.not.match(body, lab.token);
    assert.match(headers["content-security-policy"], "frame-ancestors 'none'");
  }
  assert.is(await statusOf("GET", "/lab?token=old"), 403);
  assert.is((await fetch(`${lab.origin}/?token=${lab.token}`)).url, lab.url);
});

test("another Host or Origin is refused even with the token, a different port included", async () => {
  const otherPort = `127.0.0.1:${lab.port + 1}`;
  const hosts = [otherPort, "127.0.0.1", `example.test:${lab.port}`].map((host) => ({ host }));
  const origins = [`http://${otherPort}`, "http://example.test", "null"].map((origin) => ({ origin }));
  for (const headers of [...hosts, ...origins]) {
    assert.is(await statusOf("GET", "/api/contents", { authorization, ...headers }), 403);
    assert.is(await socketStatus("/api/events/subscribe", { authorization, ...headers }), 403);
  }
  const host = `localhost:${lab.port}`;
  assert.is(await statusOf("GET", "/api/contents", { authorization, host, origin: `http://${host}` }), 200);
});

test("a kernel's socket needs the token too", async () => {
  const { id } = await (await lab.api("POST", "/api/kernels", { path: "notebooks" })).json();
  const path = `/api/kernels/${id}/channels`;
  assert.is(await socketStatus(path, {}), 403);
  assert.is(await socketStatus(path, { origin: lab.origin }), 403);
  assert.is(await socketStatus(`${path}?token=${lab.token}`, { origin: lab.origin }), 101);
  assert.is(await socketStatus("/api/kernels/none/channels", { authorization }), 404);
});

test("a file is served in a sandbox, and a path in the address stays text", async () => {
  writeFileSync(join(lab.cwd, "my-lab", "page.html"), "<script></script>");
  const { headers } = await send("GET", "/files/page.html", { authorization });
  assert.match(headers["content-security-policy"], /^sandbox;/);
  assert.is(headers["x-content-type-options"], "nosniff");
  assert.not.match((await send("GET", "/lab/tree/%3C%2Fscript%3E%3Cb%3E", { authorization })).body, "<b>");
});

test("no path or link leads out of the workspace, or to a hidden file", async () => {
  const [root, outside] = [join(lab.cwd, "my-lab"), join(lab.cwd, "outside")];
  symlinkSync(outside, join(root, "data", "folder-link"), "junction");
  symlinkSync(join(outside, "secret.txt"), join(root, "data", "file-link"));
  symlinkSync(join(outside, "new.txt"), join(root, "data", "broken-link"));
  symlinkSync(join(root, ".boundary-lab"), join(root, "data", "hidden-link"), "junction");
  const paths = [
    ...[
      "../outside/secret.txt",
      "%2e%2e%2foutside%2fsecret.txt",
      "..%5coutside%5csecret.txt",
      "../my-lab-2/secret.txt",
    ],
    ...["folder-link/secret.txt", "folder-link/new.txt", "file-link", "broken-link"].map((name) => `data/${name}`),
    ...["data/hidden-link/files.json", ".boundary-lab/files.json", "a%00b"],
  ];
  for (const path of paths) {
    const [api, named] = [`/api/contents/${path}`, decodeURIComponent(path)];
    const attempts = [
      ["GET", `/files/${path}`],
      ["GET", api],
      ["PUT", api, TEXT],
      ["DELETE", api],
      ["POST", `${api}/checkpoints`],
      ["PATCH", api, { path: "taken.txt" }],
      ["PATCH", "/api/contents/data/examples/ch23.json", { path: named }],
      ["POST", "/api/contents", { copy_from: named }],
    ];
    for (const [method, url, body] of attempts) {
      assert.is(await statusOf(method, url, { authorization }, body), 404, `${method} ${url} for ${path}`);
    }
  }
  assert.is(await statusOf("POST", "/api/contents", { authorization }, { ext: "/../../outside/new.txt" }), 400);
  const copy = await (await lab.api("POST", "/api/contents", { copy_from: "data" })).json();
  assert.equal(
    readdirSync(join(root, copy.path)).filter((name) => name.endsWith("-link")),
    [],
  );
  assert.not.match((await send("GET", "/api/contents/data", { authorization })).body, "-link");
  assert.equal(readdirSync(outside), ["secret.txt"]);
  assert.is(readFileSync(join(outside, "secret.txt"), "utf8"), "private words");
});

test("a malformed request gets a message and no stack, and the server goes on", async () => {
  const broken = await fetch(`${lab.origin}/api/contents/a.txt`, {
    method: "PUT",
    headers: { authorization },
    body: "{",
  });
  assert.is(broken.status, 400);
  assert.equal(Object.keys(await broken.json()), ["message"]);
  assert.is(await statusOf("GET", "/api/contents/%E0%A4%A", { authorization }), 400);
  assert.is(await statusOf("POST", "/api/sessions", { authorization }, []), 400);
  assert.is(await statusOf("GET", "/api/contents", { authorization }), 200);
});

test.run();
