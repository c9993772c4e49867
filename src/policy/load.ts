import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../input/error.js";
import type { Problem } from "../input/origin.js";
import { packagePath } from "../input/package-path.js";
import { listed, quoted } from "../input/printable.js";
import { didYouMean } from "../input/suggest.js";
import { refuseProblems, validate } from "../input/validate.js";
import { readYamlOrJson } from "../input/yaml.js";
import { type Policy, type PolicyDocument, resolvePolicy } from "../monitor/policy.js";
import { permissionProblems } from "../permissions/index.js";
import { compileArgumentSchema } from "./argument-schema.js";
import { crossReferenceProblems } from "./cross-references.js";

/** The path of a YAML or JSON file, the name of a shipped policy, a policy written as an object, or a loaded one. */
export type PolicySource = string | PolicyDocument | Policy | object;

const loaded = new WeakSet<object>();

/** Reads and checks a policy. An unknown key is an `InputError`, because a typo must not open a hole. */
export function loadPolicy(source: PolicySource): Policy {
  if (typeof source !== "string") return loaded.has(source) ? (source as Policy) : checkPolicy(source, undefined);
  const path = locatePolicy(source);
  return checkPolicy(readYamlOrJson(path), path === "-" ? undefined : resolve(path));
}

function checkPolicy(written: unknown, path: string | undefined): Policy {
  validate("policy", written, { source: "policy" });
  // A copy, so that a later change to the caller's object cannot loosen the policy.
  const document = structuredClone(written) as PolicyDocument;
  const problems: Problem[] = [...crossReferenceProblems(document), ...permissionProblems(document.permissions)];
  const policy = resolvePolicy(document, {
    path,
    compile: (schema, at) => compileArgumentSchema(schema, at, problems),
  });
  refuseProblems(written, problems, "policy");
  loaded.add(policy);
  return policy;
}

/** A shipped name wins over a file of that name, so that a project cannot stand in for the policy that guards it. */
function locatePolicy(source: string): string {
  if (!/^\w[\w-]*$/.test(source)) return source;
  const shipped = packagePath("data", "policies", `${source}.yaml`);
  if (existsSync(shipped)) return shipped;
  if (existsSync(source)) return source;
  const names = readdirSync(packagePath("data", "policies")).map((file) => file.replace(/\.yaml$/, ""));
  const advice = didYouMean(source, names) || `; the shipped policies are ${listed(names, "and")}`;
  throw new InputError(`${quoted(source)} is neither a file nor a shipped policy${advice}`);
}
