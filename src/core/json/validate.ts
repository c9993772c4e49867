import validators from "#validators";
import { firstProblems, InputError } from "../text/error.js";
import { counted } from "../text/printable.js";
import { describeProblems, type Problem } from "./origin.js";
import { explainSchemaError, isCause } from "./schema-errors.js";

export interface ValidateOptions {
  /** Report an unknown key as a warning. Otherwise it is an error, because a typo must not open a hole. */
  warnOnUnknownKeys?: boolean;
  /** Names the input in messages when it does not come from a reader in this folder. */
  source?: string;
}

const LOCATED_PROBLEMS = 20;

/** Holds a value to `schemas/<schema>.json`, and returns the warnings. Throws every error at once. */
export function validate(schema: string, value: unknown, options: ValidateOptions = {}): string[] {
  const validator = validators[schema]?.();
  if (!validator) throw new Error(`there is no schema "${schema}"`);
  if (validator(value)) return [];
  const causes = (validator.errors ?? []).filter(isCause);
  validator.errors = null;

  const isWarning = ({ keyword }: { keyword: string }): boolean =>
    options.warnOnUnknownKeys === true && keyword === "additionalProperties";
  if (!causes.every(isWarning)) {
    // An unknown key is often the cause of a missing one, so the first few are shown with the errors.
    const errors = causes.filter((error) => !isWarning(error));
    const shown = [...errors, ...causes.filter(isWarning).slice(0, 3)];
    const problems = shown.slice(0, LOCATED_PROBLEMS).map((error) => explainSchemaError(error, value));
    throw new InputError(describeProblems(value, problems, options.source), Math.max(errors.length, problems.length));
  }

  // The same extra key on a million events is one warning.
  const groups = new Map<string, { first: (typeof causes)[number]; count: number }>();
  for (const error of causes) {
    const name = `${error.schemaPath}/${error.params.additionalProperty}`;
    const group = groups.get(name) ?? { first: error, count: 0 };
    group.count++;
    groups.set(name, group);
  }
  const problems = [...groups.values()].slice(0, LOCATED_PROBLEMS).map(({ first, count }) => {
    const problem = explainSchemaError(first, value);
    const others = count > 1 ? `, here and in ${counted(count - 1, "other place")}` : "";
    return { ...problem, message: `${problem.message} (ignored${others})` };
  });
  return firstProblems(describeProblems(value, problems, options.source), groups.size);
}

/** Throws for faults that a schema cannot express, in the same form as the schema's own. */
export function refuseProblems(document: unknown, problems: readonly Problem[], source?: string): void {
  if (problems.length === 0) return;
  throw new InputError(describeProblems(document, problems.slice(0, LOCATED_PROBLEMS), source), problems.length);
}
