import type { Program } from "../shell/call.js";
import { ARCHIVERS } from "./archives.js";
import { awk } from "./awk.js";
import { BUILD_TOOLS } from "./builds.js";
import { BUILTINS } from "./builtins.js";
import { FOLDER_CHANGES } from "./cd.js";
import { FILE_TOOLS } from "./files.js";
import { FINDERS } from "./find.js";
import { git } from "./git.js";
import { INTERPRETERS } from "./interpreters.js";
import { NETWORK_TOOLS } from "./network.js";
import { OTHER_TOOLS } from "./others.js";
import { PACKAGE_MANAGERS } from "./packages.js";
import { SEARCH_TOOLS } from "./search.js";
import { sed } from "./sed.js";
import { each } from "./table.js";
import { TEXT_TOOLS } from "./text.js";
import { WRAPPERS } from "./wrappers.js";

const FAMILIES = [
  BUILTINS,
  FOLDER_CHANGES,
  TEXT_TOOLS,
  SEARCH_TOOLS,
  FINDERS,
  FILE_TOOLS,
  each("sed gsed", sed),
  each("awk gawk mawk nawk", awk),
  { git },
  PACKAGE_MANAGERS,
  BUILD_TOOLS,
  NETWORK_TOOLS,
  INTERPRETERS,
  ARCHIVERS,
  WRAPPERS,
  OTHER_TOOLS,
];

export interface Found {
  name: string;
  program: Program;
  /** `RM` is `rm` on some disks, and something else on others. */
  isGuess: boolean;
}

const PROGRAMS = new Map<string, Found>();
for (const family of FAMILIES) {
  for (const [name, program] of Object.entries(family)) PROGRAMS.set(name, { name, program, isGuess: false });
}

PROGRAMS.set("python3", PROGRAMS.get("python") as Found);

/** Only under its exact name, which is how most are called. */
export function listedProgram(name: string): Found | undefined {
  return PROGRAMS.get(name);
}

/** `python3.12` and `python.exe` are both `python`. */
export function findProgram(written: string): Found | undefined {
  const exact = PROGRAMS.get(written);
  if (exact) return exact;
  const plain = written.replace(/\.exe$/, "").replace(/(?<=^(?:python|pip))[\d.]+$|(?<=^node)js$/, "");
  const folded = PROGRAMS.get(plain.toLowerCase());
  return PROGRAMS.get(plain) ?? (folded && { ...folded, isGuess: true });
}
