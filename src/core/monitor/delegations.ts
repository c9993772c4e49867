import type { Delegation } from "./events.js";

interface Grant {
  holder: string;
  tool: string;
  from: Grant | undefined;
  /** The grants that were made out of this one. */
  passedOn: Set<Grant>;
}

/** What each delegated agent holds. A child holds no more than its parent, even after the parent is narrowed. */
export class Delegations {
  readonly #grants = new Map<string, Map<string, Grant>>();

  holds(actor: string, tool: string): boolean {
    return this.#grants.get(actor)?.has(tool) ?? false;
  }

  /** Replaces what the child held. The monitor has checked that the parent holds all of it. */
  record({ parent, child, capabilities }: Delegation): void {
    const held = this.#grants.get(child) ?? new Map<string, Grant>();
    this.#grants.set(child, held);
    const kept = new Set(capabilities);
    for (const grant of held.values()) if (!kept.has(grant.tool)) this.#revoke(grant);
    if (parent === child) return;
    for (const tool of kept) {
      const grant = held.get(tool) ?? { holder: child, tool, from: undefined, passedOn: new Set() };
      grant.from?.passedOn.delete(grant);
      grant.from = parent === undefined ? undefined : this.#grants.get(parent)?.get(tool);
      grant.from?.passedOn.add(grant);
      held.set(tool, grant);
    }
  }

  /** A grant is revoked at most once, so the event that made it has paid for this work. */
  #revoke(first: Grant): void {
    const revoked = [first];
    for (const grant of revoked) {
      grant.from?.passedOn.delete(grant);
      this.#grants.get(grant.holder)?.delete(grant.tool);
      for (const next of grant.passedOn) revoked.push(next);
    }
  }
}
