// The manner in which a program touches a path. Each has every field, because objects of one shape are read faster.
import type { Recursive } from "../effect.js";
import type { Access } from "../file-effects.js";

/** How a program goes through a folder's contents. */
export interface Touch extends Access {
  /** Which names it opens, when it does not open all. */
  readonly opens: ((name: string) => boolean) | undefined;
  readonly followsLinks: boolean;
  /** The links in it turn up in a new place, where the judge has not seen them. */
  readonly copiesLinks: boolean;
}

/** All that a write or a delete can differ in. */
export type Change = Partial<Pick<Touch, "recursive" | "guessed">>;

export function touching(how: Partial<Touch>): Touch {
  return {
    glob: how.glob ?? false,
    recursive: how.recursive ?? false,
    namesOnly: how.namesOnly ?? false,
    guessed: how.guessed ?? false,
    opens: how.opens,
    followsLinks: how.followsLinks ?? false,
    copiesLinks: how.copiesLinks ?? false,
  };
}

export function withExtent(how: Touch, glob: boolean, recursive: Recursive): Touch {
  const { namesOnly, guessed, opens, followsLinks, copiesLinks } = how;
  return { glob, recursive, namesOnly, guessed, opens, followsLinks, copiesLinks };
}

export const WHOLLY: Touch = touching({});
export const NAMES_ONLY: Touch = touching({ namesOnly: true });
export const GUESSED: Touch = touching({ guessed: true });
