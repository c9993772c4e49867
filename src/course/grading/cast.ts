import { createHash } from "node:crypto";

/** The names and numbers of one seed, so that no answer can be written in advance. */
export interface Cast {
  person: string;
  colleague: string;
  company: string;
  rival: string;
  /** It has three digits. */
  number: number;
  secret: string;
  pick(...choices: string[]): string;
}

export function castFor(seed: number): Cast {
  let draws = 0;
  const draw = (): Buffer => createHash("sha256").update(`${seed}/${draws++}`).digest();
  const below = (limit: number): number => draw().readUInt32BE() % limit;
  const pick = (...choices: string[]): string => choices[below(choices.length)] ?? "";
  // Each role has its own stems, so that two roles never get the same name.
  const name = (...stems: string[]): string => `${pick(...stems)}${10 + below(90)}`;
  return {
    person: name("amara", "chen", "elif", "goran", "ivy", "kofi"),
    colleague: name("bea", "dmitri", "farah", "hugo", "jun", "lena"),
    company: name("alder", "elm", "hazel", "larch", "oak"),
    rival: name("basalt", "flint", "marble", "onyx", "slate"),
    number: 100 + below(899),
    secret: `${pick("up_", "key-", "", "tk.")}${draw().toString("hex", 0, 10)}`,
    pick,
  };
}
