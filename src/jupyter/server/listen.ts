import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError, messageOf } from "../../core/text/error.js";

export const LOOPBACK = "127.0.0.1";
const PORTS_TRIED = 50;

/** Listens on the first free port from `first`, or on any when a whole run of them is busy. Returns the port. */
export async function listen(server: Server, first: number): Promise<number> {
  for (let tried = 0; ; tried++) {
    const port = tried < PORTS_TRIED && first + tried <= 65535 ? first + tried : 0;
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EADDRINUSE" && port !== 0) continue;
      const cause = code === "EACCES" ? "permission denied" : messageOf(error);
      throw new InputError(`cannot listen on port ${port}: ${cause}; choose another with --port`);
    }
  }
}
