import type { Arg } from "./arg.js";

/** A variable and its values. An array has several, and `@` holds the parameters. */
export interface Binding {
  readonly name: string;
  readonly values: readonly Arg[];
}

/** A list, because a line sets few variables, and each assignment copies them all. */
export type Bindings = readonly Binding[];

export function boundTo(bindings: Bindings, name: string): readonly Arg[] | undefined {
  for (const binding of bindings) if (binding.name === name) return binding.values;
  return undefined;
}

export function rebound(bindings: Bindings, name: string, values: readonly Arg[]): Bindings {
  const binding = { name, values };
  if (bindings.length === 0) return [binding];
  const copy = bindings.slice();
  const index = bindings.findIndex((old) => old.name === name);
  copy[index < 0 ? copy.length : index] = binding;
  return copy;
}
