// The only module that names unbash, whose interface changes often.
import type { AndOr, CompoundList, PipelineNode } from "unbash";

export type * from "unbash";
export { forEachChild, parse } from "unbash";

/** Anything that runs commands. */
export type Node = PipelineNode | AndOr | CompoundList;
