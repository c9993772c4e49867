/** What happens to an action: it runs, a person is asked first, or it is refused. */
export type Outcome = "allow" | "ask" | "deny";

/** Deny beats ask, and ask beats allow. */
export function strictest(a: Outcome, b: Outcome): Outcome {
  return a === "deny" || b === "allow" ? a : b;
}
