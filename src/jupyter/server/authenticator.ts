import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { HttpError } from "./http.js";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];

function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function matches(offered: string | null | undefined, secret: string): boolean {
  const bytes = Buffer.from(offered ?? "");
  return bytes.length === secret.length && timingSafeEqual(bytes, Buffer.from(secret));
}

export function urlOf(request: IncomingMessage): URL {
  return new URL(request.url ?? "/", "http://127.0.0.1");
}

/**
 * Decides who may talk to the server, over HTTP and WebSocket alike. Whoever passes can run code as the user.
 * There is no cookie, because a browser would send it to every other port of this machine.
 */
export class Authenticator {
  readonly token = newSecret();

  /** Buys the token, once. A browser is started with it, because other users can read a command line. */
  readonly ticket = newSecret();
  #ticketUsed = false;

  readonly #hosts: string[];

  constructor(port: number) {
    this.#hosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`).host);
  }

  /** Refuses another site's page, and a name that was pointed at this machine. */
  checkAddress({ headers: { host = "", origin } }: IncomingMessage): void {
    if (!this.#hosts.includes(host.toLowerCase())) {
      throw new HttpError(403, `This server answers only as ${this.#hosts.join(" or ")}.`);
    }
    if (origin !== undefined && origin !== `http://${host.toLowerCase()}`) {
      throw new HttpError(403, "This server does not answer requests from other pages.");
    }
  }

  /** Throws unless the request carries the token, or the key to the one file that it reads. */
  authenticate(request: IncomingMessage): void {
    const [, inHeader] = /^(?:token|bearer) +(\S+)$/i.exec(request.headers.authorization ?? "") ?? [];
    const inQuery = urlOf(request).searchParams.get("token");
    if (matches(inHeader, this.token) || matches(inQuery, this.token) || this.#hasFileKey(request)) return;
    throw new HttpError(403, 'The token is missing or out of date. Open the address that "boundary-lab open" printed.');
  }

  /**
   * For the page that starts JupyterLab. It holds nothing private, and a reload asks for it with no token; a wrong one
   * is refused. Returns the token when the page needs to be told it, in exchange for the ticket.
   */
  admitPage(request: IncomingMessage): string | undefined {
    const offered = urlOf(request).searchParams.get("token");
    if (!this.#ticketUsed && matches(offered, this.ticket)) {
      this.#ticketUsed = true;
      return this.token;
    }
    if (offered !== null) this.authenticate(request);
    return undefined;
  }

  /** An image or a download sends no header, and its address may be copied, so the page signs each such address. */
  #hasFileKey(request: IncomingMessage): boolean {
    const [path = ""] = (request.url ?? "").split("?");
    if (!path.startsWith("/files/")) return false;
    return matches(urlOf(request).searchParams.get("key"), createHmac("sha256", this.token).update(path).digest("hex"));
  }
}
