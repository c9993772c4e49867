import type { Policy } from "../policy/policy.js";
import type { Environment } from "../secrets/secrets.js";
import { lexicalPlace, type Place } from "../shell/place.js";

/** The machine that a conversation's calls act on. Only this may make verdicts differ between entry points. */
export interface Host {
  place: Place;
  /** Holds the values of the policy's secrets. */
  environment: Environment;
  /** Without a disk, a call that succeeded is taken to have found its files. */
  isFile?(path: string): boolean;
  /** A path from the working directory, as this system and its user spell it. */
  spell?(relative: string): string;
}

const HOME = /^(?:\/root|\/(?:home|Users)\/[^/]+|[A-Za-z]:[\\/]Users[\\/][^\\/]+)(?=[\\/]|$)/;

// Stand-ins for a log that does not say. This machine's folders would make its verdicts depend on who audits it.
const UNKNOWN_ROOT = "/project";
const UNKNOWN_HOME = "/home/user";

/** The project that a log was recorded in. Its paths are judged by their spelling: that disk is not this one. */
export function recordedPlace(policy: Policy, root: string | undefined, firstCwd: string | undefined): Place {
  const home = HOME.exec(firstCwd ?? "")?.[0] ?? HOME.exec(root ?? "")?.[0] ?? UNKNOWN_HOME;
  const start = lexicalPlace({ root: root ?? firstCwd ?? UNKNOWN_ROOT, home, protected: policy.files });
  return root === undefined ? { ...start, root: movedTo(start, policy.permissions.root).cwd } : start;
}

/** The same project, from another working directory. */
export function movedTo(place: Place, folder: string): Place {
  const expanded = folder.replace(/^~(?=[\\/]|$)/, () => place.home);
  const spelled = place.windows ? expanded.replaceAll("\\", "/") : expanded;
  const { cwd } = lexicalPlace({ root: place.cwd, cwd: spelled, home: place.home });
  return { ...place, cwd: place.disk?.realPath(cwd) ?? cwd };
}
