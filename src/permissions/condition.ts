import { type Effect, RELATIVE } from "./effect.js";
import { bitsOf } from "./groups.js";
import { type Cover, coverOf, folderOf, type PathPattern } from "./pattern.js";
import type { Condition } from "./rules.js";

/** How much of what an effect could touch a rule covers. */
export function ruleCover(conditions: readonly Condition[], effect: Effect, allows: boolean): Cover {
  let best: Cover = "none";
  for (let index = 0; index < conditions.length; index++) {
    const cover = conditionCover(conditions[index] as Condition, effect, allows);
    if (cover === "all") return cover;
    if (cover === "some") best = cover;
  }
  return best;
}

function conditionCover({ files, paths, except, programs }: Condition, effect: Effect, allows: boolean): Cover {
  if (programs !== undefined && !isAmong(effect.program, programs)) return "none";
  if (allows && effect.unfamiliar === true && !programs && !paths && !files) return "none";

  let cover: Cover = "all";
  if (files !== undefined && (bitsOf(effect.files) & bitsOf(files)) === 0) {
    if (allows || !files.includes("project") || !takesInProject(effect)) return "none";
    cover = "some";
  }
  if (paths !== undefined) {
    const covered = patternsCover(paths, effect, !allows);
    if (covered === "none") return covered;
    if (covered === "some") cover = covered;
  }
  const excepted = except !== undefined ? patternsCover(except, effect, allows) : "none";
  return excepted === "none" ? cover : excepted === "all" ? "none" : "some";
}

function isAmong(program: string | undefined, names: readonly string[]): boolean {
  if (program === undefined) return false;
  for (const name of names)
    if (program === name || (program[name.length] === " " && program.startsWith(name))) return true;
  return false;
}

/** `rm -r ..` starts outside the project, and removes it all the same. */
function takesInProject(effect: Effect): boolean {
  return effect.path !== undefined && coverOf(effect.path, effect, effect.root ?? "/") !== "none";
}

/** A link's own name counts where that is stricter: it can forbid an effect, and never allow one. */
function patternsCover(patterns: readonly PathPattern[], effect: Effect, countsLinkName: boolean): Cover {
  if (effect.path === undefined) return "none";
  let best: Cover = "none";
  const relative = effect[RELATIVE];
  for (let index = 0; index < patterns.length; index++) {
    const pattern = patterns[index] as PathPattern;
    const cover =
      relative !== undefined && pattern.isInRoot
        ? coverOf(relative, effect, pattern.fixed, pattern.wild)
        : patternCover(pattern, effect.path, effect);
    if (cover === "all") return cover;
    if (cover === "some") best = cover;
    else if (countsLinkName && effect.via !== undefined && patternCover(pattern, effect.via, effect) !== "none")
      best = "some";
  }
  return best;
}

const fold = (text: string): string => text.toLowerCase();

function patternCover(pattern: PathPattern, path: string, effect: Effect): Cover {
  const { from, wild } = pattern;
  const folder = folderOf(pattern, (from === "root" ? effect.root : from === "home" ? effect.home : "/") ?? "/");
  if (!effect.folds_case) return coverOf(path, effect, folder, wild);
  return coverOf(fold(path), effect, fold(folder), wild.map(fold));
}
