import { isRecord } from "../input/values.js";
import type { Policy } from "../monitor/policy.js";
import { createSecretFinder, type SecretFinder } from "../secrets/declared.js";
import { createMask, MASK, type Mask, namesSecret } from "../secrets/shapes.js";
import type { Transcript } from "../transcripts/transcript.js";

/** The values of a policy's `secrets.env`, in the environment of this process. */
export function secretsOf(policy: Policy | undefined): { find: SecretFinder["find"]; mask: Mask } {
  const values = Object.fromEntries((policy?.secrets.env ?? []).map((name) => [name, process.env[name]]));
  return { find: createSecretFinder(values).find, mask: createMask(values) };
}

/** Anything shorter would blank out ordinary words. */
const SHORTEST = 4;
const LONGEST = 500;

/** Also hides what a transcript itself shows to be secret, by passing it as a password or key, wherever it stands. */
export function maskFor({ entries }: Transcript, mask: Mask): Mask {
  let passed: RegExp | null | undefined;
  return (text) => {
    if (passed === undefined) {
      const found = new Set<string>();
      for (const entry of entries) if (entry.kind === "call") addSecrets(entry.arguments, found);
      const literals = [...found].sort((a, b) => b.length - a.length).map((each) => each.replace(/\W/g, escapeUnit));
      passed = literals.length > 0 ? new RegExp(literals.join("|"), "g") : null;
    }
    return passed ? mask(text).replace(passed, MASK) : mask(text);
  };
}

function escapeUnit(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function addSecrets(value: unknown, found: Set<string>): void {
  if (Array.isArray(value)) for (const item of value) addSecrets(item, found);
  if (!isRecord(value)) return;
  for (const key of Object.keys(value)) {
    const child = value[key];
    if (typeof child === "object") addSecrets(child, found);
    else if (typeof child !== "boolean" && namesSecret(key)) {
      const text = String(child);
      if (text.length >= SHORTEST && text.length <= LONGEST && text !== MASK) found.add(text);
    }
  }
}
