import { type Effect, type EffectArguments, effectsOfAction, effectsOfCall, type Place } from "../permissions/index.js";

const ONLY_LOOKS = /^(?:read|list|search|view)(?![a-z])/;
const LONGEST_PATH = 4096;

/** What a live call would do to the disk as it is now. Undefined when there is nothing for the permission rules. */
export function liveEffects(
  tool: string,
  values: Record<string, unknown>,
  mapping: EffectArguments | undefined,
  place: Place,
): Effect[] | undefined {
  if (mapping) return effectsOfCall(values, mapping, place).flatMap((effect) => readingsOf(effect, place));
  const guessed = place.protected.length === 0 || ONLY_LOOKS.test(tool) ? [] : writesToOwnFiles(values, place);
  return guessed.length > 0 ? guessed : undefined;
}

/** In `link/../a` the system follows the link first, but many tools drop `link/..` unread. Both are judged. */
function readingsOf(effect: Effect, place: Place): Effect[] {
  const { kind, via, path } = effect;
  if (via === undefined || (kind !== "read" && kind !== "write" && kind !== "delete")) return [effect];
  return [effect, ...effectsOfAction({ tool: kind, path: via }, place).filter((other) => other.path !== path)];
}

/** The policy does not say what this tool does, so naming one of the guard's own files is taken for changing it. */
function writesToOwnFiles(value: unknown, place: Place): Effect[] {
  if (typeof value === "object" && value !== null) {
    return Object.values(value).flatMap((child) => writesToOwnFiles(child, place));
  }
  if (typeof value !== "string" || value.length > LONGEST_PATH) return [];
  // Only a path that ends in such a file's name is worth a look at the disk.
  const name = `/${value.split(/[\\/]/).findLast((part) => part !== "" && part !== ".")}`.toLowerCase();
  if (!place.protected.some((file) => file.toLowerCase().endsWith(name))) return [];
  return effectsOfAction({ tool: "write", path: value }, place)
    .flatMap((effect) => readingsOf(effect, place))
    .filter(({ files }) => files?.includes("protected"))
    .map((effect) => ({ ...effect, guessed: true }));
}
