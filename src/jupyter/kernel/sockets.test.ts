import { Dealer } from "zeromq";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { bindSockets } from "./sockets.js";
import { createMessage, decode, sender } from "./wire.js";

const test = suite("kernel sockets");
const anyPorts = { shell_port: 0, control_port: 0, stdin_port: 0, iopub_port: 0, hb_port: 0 };
const connection = { transport: "tcp", ip: "127.0.0.1", key: "right", signature_scheme: "hmac-sha256", ...anyPorts };

/** Sends with `send`, then a good request, and returns the content of the first reply. */
async function firstReply(send = async (_client) => {}) {
  const sockets = await bindSockets(connection);
  const client = new Dealer({ linger: 0 });
  try {
    void sockets.listen("shell", ({ message, reply }) => reply(message.content));
    client.connect(`tcp://127.0.0.1:${sockets.ports.shell_port}`);
    await send(client);
    await sender(client, "right")(createMessage("echo_request", { from: "good" }));
    return decode(await client.receive(), "right").message.content;
  } finally {
    client.close();
    await sockets.close();
  }
}

// Stock tslab reads before it binds, and goes deaf at about one start in 24.
test("the sockets answer at every one of 100 starts", async () => {
  for (let start = 0; start < 100; start++) assert.equal(await firstReply(), { from: "good" });
});

test("a message that is unsigned, wrongly signed or cut off is ignored", async () => {
  const reply = await firstReply(async (client) => {
    for (const key of ["", "wrong"]) await sender(client, key)(createMessage("echo_request", { from: "bad" }));
    await client.send(["<IDS|MSG>"]);
    await client.send(["no delimiter"]);
  });
  assert.equal(reply, { from: "good" });
});

test.run();
