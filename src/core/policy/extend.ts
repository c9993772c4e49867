import type { PolicyDocument } from "./policy.js";

/** One policy on top of the one that it extends. Its keys win and its rules come first; lists of names are joined. */
export function extend(base: PolicyDocument, { extends: _, ...own }: PolicyDocument): PolicyDocument {
  const { examples: _inherited, ...inherited } = base;
  const joined = (first: readonly string[] = [], second: readonly string[] = []): string[] => [
    ...new Set([...first, ...second]),
  ];
  const ownTools = Object.entries(own.tools ?? {}).map(([name, tool]) => [name, { ...base.tools?.[name], ...tool }]);
  const baseTools = Object.entries(base.tools ?? {}).filter(([name]) => !Object.hasOwn(own.tools ?? {}, name));
  const rules = [...(own.permissions?.rules ?? []), ...(base.permissions?.rules ?? [])];
  return {
    ...inherited,
    ...own,
    known: joined(own.known, base.known),
    tools: Object.fromEntries([...ownTools, ...baseTools]),
    outcomes: { ...base.outcomes, ...own.outcomes },
    budget: { ...base.budget, ...own.budget },
    secrets: { env: joined(own.secrets?.env, base.secrets?.env), pass: joined(own.secrets?.pass, base.secrets?.pass) },
    ...((own.permissions || base.permissions) && { permissions: { ...base.permissions, ...own.permissions, rules } }),
  };
}
