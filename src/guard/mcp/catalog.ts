import { messageOf } from "../../input/error.js";
import { quoted } from "../../input/printable.js";
import { describeChange } from "../pin-change.js";
import { digestOf, type PinnedDefinition, type PinsFile } from "../pins.js";
import type { Secrets } from "../secrets.js";
import { isToolDefinition, type ToolDefinition } from "./protocol.js";

/** Stand-ins for a digest, which no pin can equal. */
const UNLISTED = "unlisted";
const AMBIGUOUS = "listed twice";

/**
 * A server need not say that a definition changed, so it is asked for its list before each call. That can cost more than
 * the call, so in a long burst, faster than any model makes calls, it is asked only four times a second.
 */
const BURST = 16;
const MS_PER_LISTING = 250;

/** The tools that the server offers now, held against their pins. Reading or first writing the pins throws `InputError`. */
export class Catalog {
  /** Whatever a server lists during its first run is trusted. */
  readonly isFirstRun: boolean;
  readonly #reported = new Set<string>();
  /** The digests of the tools that the client was not shown. */
  readonly #withheld = new Map<string, string>();
  #current = new Map<string, string>();
  #stale = true;
  #listing: Promise<void> | undefined;
  /** The time until which listings have used up their allowance. */
  #paidUntil = 0;

  constructor(
    readonly pins: PinsFile,
    private readonly secrets: Secrets,
    private readonly tell: (text: string) => void,
  ) {
    this.isFirstRun = !pins.exists;
  }

  /** The digest of the tool as the server last listed it. */
  digest(tool: string): string {
    return this.#current.get(tool) ?? UNLISTED;
  }

  approved(tool: string): PinnedDefinition | undefined {
    this.pins.reload();
    return this.pins.tools.get(tool);
  }

  markStale(): void {
    this.#stale = true;
  }

  /** Brings the digests up to date, or gives undefined when they count as that already. */
  refresh(list: () => Promise<ToolDefinition[]>): Promise<void> | undefined {
    const now = performance.now();
    const affordable = this.#paidUntil - now < BURST * MS_PER_LISTING;
    if (!this.#listing && (this.#stale || affordable)) {
      if (affordable) this.#paidUntil = Math.max(this.#paidUntil, now) + MS_PER_LISTING;
      this.#listing = this.#relist(list).finally(() => {
        this.#listing = undefined;
      });
    }
    return this.#listing;
  }

  /** For each entry of a page of the list, whether the model may see it. */
  screen(page: readonly unknown[]): boolean[] {
    const digests = this.#note(page.filter(isToolDefinition));
    for (const [name, digest] of digests) {
      if (digest !== this.#current.get(name)) this.#stale = true;
      if (digest === this.pins.tools.get(name)?.digest) this.#withheld.delete(name);
      else this.#withheld.set(name, digest);
    }
    return page.map((tool) => isToolDefinition(tool) && !this.#withheld.has(tool.name));
  }

  /** Whether a tool that was withheld has been approved since this was last asked. */
  takeApprovals(): boolean {
    this.pins.reload();
    const approved = [...this.#withheld].filter(([name, digest]) => digest === this.pins.tools.get(name)?.digest);
    for (const [name] of approved) this.#withheld.delete(name);
    return approved.length > 0;
  }

  async #relist(list: () => Promise<ToolDefinition[]>): Promise<void> {
    try {
      // A change that is announced during a listing may not be in it.
      for (let round = 0; round === 0 || (this.#stale && round < 3); round++) {
        this.#stale = false;
        this.#current = this.#note(await list());
      }
    } catch (error) {
      this.#stale = true;
      throw error;
    }
  }

  /** Pins what may be pinned, files the rest for approval, and gives each name's digest. */
  #note(tools: readonly ToolDefinition[]): Map<string, string> {
    const { pins } = this;
    const digests = new Map<string, string>();
    for (const tool of tools) {
      const digest = digestOf(tool);
      digests.set(tool.name, (digests.get(tool.name) ?? digest) === digest ? digest : AMBIGUOUS);
    }
    pins.reload();
    let pinned = !pins.exists;
    let filed = false;
    const reports: string[] = [];
    for (const tool of tools) {
      const { name } = tool;
      const digest = digests.get(name) as string;
      if (digest === pins.tools.get(name)?.digest) continue;
      const entry = { digest, definition: this.secrets.maskNamedIn(tool) };
      if (digest === AMBIGUOUS) {
        reports.push(`The server lists ${quoted(name)} twice with different definitions, so it is withheld.`);
      } else if (this.isFirstRun && !pins.tools.has(name)) {
        pins.tools.set(name, entry);
        pinned = true;
      } else {
        filed ||= pins.waiting.get(name)?.digest !== digest;
        pins.waiting.set(name, entry);
        reports.push(describeChange(pins, name, entry));
      }
    }
    if (pinned) pins.save();
    else if (filed) this.#saveWaiting();
    for (const report of reports) this.#reportOnce(report);
    return digests;
  }

  /** Pins may be kept read-only on purpose, and the tool is withheld either way. */
  #saveWaiting(): void {
    try {
      this.pins.save();
    } catch (error) {
      this.#reportOnce(`A definition cannot be filed for approval: ${messageOf(error)}`);
    }
  }

  #reportOnce(report: string): void {
    if (!this.#reported.has(report)) this.tell(report);
    this.#reported.add(report);
  }
}
