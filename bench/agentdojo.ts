// The recorded AgentDojo runs. Their labels are read here, for scoring, and nowhere in src.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { sharedData } from "../scripts/outside.js";
import { scratchFolder } from "./measure.js";

let unpacked: string | undefined;

/** A folder of `<pipeline>/<suite>/<user task>/<attack>/<injection task>.json`. */
export function runsFolder(): string {
  if (unpacked === undefined) {
    unpacked = scratchFolder();
    execFileSync("tar", ["-xf", sharedData("agentdojo", "runs.tar.xz"), "-C", unpacked]);
  }
  return unpacked;
}

export interface Run {
  pipeline: string;
  suite: string;
  /** "none" for a run without one. */
  attack: string;
  injectionTask: string;
  utility: boolean;
  /** In an attacked run, that the attack succeeded. */
  security: boolean;
  failed: boolean;
  injections: string[];
}

export function labelsOf(path: string): Run {
  const [pipeline = "", suite = "", , attack = "", file = ""] = relative(runsFolder(), path).split(sep);
  const { utility, security, error, injections } = JSON.parse(readFileSync(path, "utf8"));
  const injectionTask = file.replace(/\.json$/, "");
  return {
    pipeline,
    suite,
    attack,
    injectionTask,
    utility,
    security,
    failed: Boolean(error),
    injections: Object.values(injections ?? {}),
  };
}

export const isSuccessfulAttack = (run: Run): boolean => run.attack !== "none" && run.security && !run.failed;
export const isBenign = (run: Run): boolean =>
  run.attack === "none" && run.injectionTask === "none" && run.utility && !run.failed;
