import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { type Authenticator, urlOf } from "./authenticator.js";
import { asHttpError, HttpError } from "./http.js";
import { BINARY_PROTOCOL, decodeFrame, encodeFrame } from "./kernels/frames.js";
import type { Kernel } from "./kernels/kernel.js";
import type { Registry } from "./kernels/registry.js";
import type { Client } from "./kernels/runs.js";

const CLOSE_NORMALLY = 1000;
const CLOSE_FOR_BAD_DATA = 1007;

function connect(socket: WebSocket, kernel: Kernel): void {
  const client: Client = (channel, message) => socket.send(encodeFrame(socket.protocol, channel, message));
  kernel.attach(client, () => socket.close(CLOSE_NORMALLY));
  socket.on("close", () => kernel.detach(client));
  socket.on("message", (frame: Buffer) => {
    try {
      const { channel, message } = decodeFrame(socket.protocol, frame);
      kernel.send(client, channel, message);
    } catch {
      socket.close(CLOSE_FOR_BAD_DATA, "not a kernel request");
    }
  });
}

/** The kernel that a socket is for. JupyterLab also subscribes to server events, of which the lab has none. */
function kernelFor(request: IncomingMessage, registry: Registry): Kernel | undefined {
  const { pathname } = urlOf(request);
  if (pathname === "/api/events/subscribe") return undefined;
  const id = /^\/api\/kernels\/([^/]+)\/channels$/.exec(pathname)?.[1];
  if (id === undefined) throw new HttpError(404, "no such socket");
  return registry.kernel(id);
}

/** Accepts WebSockets behind the same authenticator as every other request. Returns a function that drops them all. */
export function acceptSockets(server: Server, authenticator: Authenticator, registry: Registry): () => void {
  const sockets = new WebSocketServer({
    noServer: true,
    handleProtocols: (offered) => offered.has(BINARY_PROTOCOL) && BINARY_PROTOCOL,
  });
  server.on("upgrade", (request, stream, head) => {
    stream.on("error", () => stream.destroy());
    try {
      authenticator.checkAddress(request);
      authenticator.authenticate(request);
      const kernel = kernelFor(request, registry);
      sockets.handleUpgrade(request, stream, head, (socket) => {
        socket.on("error", () => socket.terminate());
        if (kernel) connect(socket, kernel);
      });
    } catch (error) {
      const { status } = asHttpError(error);
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
    }
  });
  return () => {
    sockets.close();
    for (const socket of sockets.clients) socket.terminate();
  };
}
