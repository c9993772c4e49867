// The only module that names unbash, whose interface changes often.
export type * from "unbash";
export { forEachChild, parse } from "unbash";
