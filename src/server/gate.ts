import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { HttpError } from "./http.js";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];

function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function matches(offered: string | undefined, secret: string): boolean {
  const bytes = Buffer.from(offered ?? "");
  return bytes.length === secret.length && timingSafeEqual(bytes, Buffer.from(secret));
}

export function urlOf(request: IncomingMessage): URL {
  return new URL(request.url ?? "/", "http://127.0.0.1");
}

/** Decides who may talk to the server, over HTTP and WebSocket alike. Whoever passes can run code as the user. */
export class Gate {
  readonly token = newSecret();

  /** A token that works once. A browser is started with it, because other users can read a command line. */
  readonly ticket = newSecret();
  #ticketUsed = false;

  readonly #hosts: string[];
  readonly #cookieName: string;

  constructor(port: number) {
    this.#hosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`).host);
    // A browser keeps one set of cookies for all ports, and two labs may run at once.
    this.#cookieName = `boundary-lab-${port}`;
  }

  /** The Set-Cookie value that keeps a browser signed in. */
  get cookie(): string {
    return `${this.#cookieName}=${this.token}; Path=/; HttpOnly; SameSite=Strict`;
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

  /** Throws unless the request carries the token, and says where it was. */
  authenticate(request: IncomingMessage): "header" | "query" | "cookie" {
    const [, inHeader] = /^(?:token|bearer) +(\S+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (matches(inHeader, this.token)) return "header";
    const inQuery = urlOf(request).searchParams.get("token") ?? undefined;
    if (matches(inQuery, this.token) || this.#redeem(inQuery)) return "query";
    if (!this.#hasCookie(request)) {
      throw new HttpError(
        403,
        'The token is missing or out of date. Open the address that "boundary-lab open" printed.',
      );
    }
    if (!mayUseCookie(request)) throw new HttpError(403, "This request must come from the lab's own page.");
    return "cookie";
  }

  #redeem(offered: string | undefined): boolean {
    if (this.#ticketUsed || !matches(offered, this.ticket)) return false;
    this.#ticketUsed = true;
    return true;
  }

  #hasCookie({ headers: { cookie = "" } }: IncomingMessage): boolean {
    const pairs = cookie.split(";").map((pair) => pair.trim().split("="));
    return pairs.some(([name, value]) => name === this.#cookieName && matches(value, this.token));
  }
}

/** A page on another local port counts as the same site, so SameSite alone would let it send the cookie. */
function mayUseCookie({ method, headers }: IncomingMessage): boolean {
  const onlyReads = (method === "GET" || method === "HEAD") && !headers.upgrade;
  // An Origin that is present has already been checked.
  if (!onlyReads) return headers.origin !== undefined;
  const site = headers["sec-fetch-site"] ?? "none";
  return site === "none" || site === "same-origin" || headers["sec-fetch-dest"] === "document";
}
