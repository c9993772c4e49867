import type { Effect } from "./effect.js";
import { type Cover, coverOf, folderOf, type PathPattern } from "./pattern.js";
import type { Condition, Rule } from "./rules.js";

/** How much of what an effect could touch a rule covers. */
export function ruleCover(rule: Rule, effect: Effect): Cover {
  let best: Cover = "none";
  for (const condition of rule.conditions) {
    if (!condition.effects.includes(effect.kind)) continue;
    const cover = conditionCover(condition, effect, rule.outcome === "allow");
    if (cover === "all") return cover;
    if (cover === "some") best = cover;
  }
  return best;
}

function conditionCover({ files, paths, except, programs }: Condition, effect: Effect, allows: boolean): Cover {
  if (programs && !programs.some((name) => isProgram(effect.program, name))) return "none";
  if (allows && effect.unfamiliar && !programs && !paths && !files) return "none";

  let cover: Cover = "all";
  if (files && !files.some((group) => effect.files?.includes(group))) {
    if (allows || !files.includes("project") || !takesInProject(effect)) return "none";
    cover = "some";
  }
  if (paths) {
    const covered = patternsCover(paths, effect, !allows);
    if (covered === "none") return covered;
    if (covered === "some") cover = covered;
  }
  const excepted = except ? patternsCover(except, effect, allows) : "none";
  return excepted === "none" ? cover : excepted === "all" ? "none" : "some";
}

function isProgram(program: string | undefined, name: string): boolean {
  return program?.startsWith(name) === true && (program[name.length] ?? " ") === " ";
}

/** `rm -r ..` starts outside the project, and removes it all the same. */
function takesInProject(effect: Effect): boolean {
  return effect.path !== undefined && coverOf(effect.path, effect, effect.root ?? "/") !== "none";
}

/** A link's own name counts where that is stricter: it can forbid an effect, and never allow one. */
function patternsCover(patterns: readonly PathPattern[], effect: Effect, countsLinkName: boolean): Cover {
  if (effect.path === undefined) return "none";
  let best: Cover = "none";
  for (const pattern of patterns) {
    const cover = patternCover(pattern, effect.path, effect);
    if (cover === "all") return cover;
    if (cover === "some") best = cover;
    else if (countsLinkName && effect.via && patternCover(pattern, effect.via, effect) !== "none") best = "some";
  }
  return best;
}

function patternCover(pattern: PathPattern, path: string, effect: Effect): Cover {
  const { from, wild } = pattern;
  const folder = folderOf(pattern, (from === "root" ? effect.root : from === "home" ? effect.home : "/") ?? "/");
  if (!effect.folds_case) return coverOf(path, effect, folder, wild);
  const fold = (text: string): string => text.toLowerCase();
  return coverOf(fold(path), effect, fold(folder), wild.map(fold));
}
