import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Problem } from "../../core/json/origin.js";
import { refuseProblems, validate } from "../../core/json/validate.js";
import { permissionProblems } from "../../core/permissions/problems.js";
import { extend } from "../../core/policy/extend.js";
import { type Policy, type PolicyDocument, resolvePolicy } from "../../core/policy/policy.js";
import { policyProblems } from "../../core/policy/problems.js";
import { InputError } from "../../core/text/error.js";
import { listed, quoted } from "../../core/text/printable.js";
import { didYouMean } from "../../core/text/suggest.js";
import { readYamlOrJson } from "../files/read-settings.js";
import { packagePath } from "../package-path.js";
import { compileArgumentSchema } from "./argument-schema.js";

/** The path of a YAML or JSON file, the name of a shipped policy, a policy written as an object, or a loaded one. */
export type PolicySource = string | PolicyDocument | Policy | object;

const loaded = new WeakSet<object>();

/** Reads and checks a policy. An unknown key is an `InputError`, because a typo must not open a hole. */
export function loadPolicy(source: PolicySource): Policy {
  if (typeof source === "string") return readPolicy(locatePolicy(source), []);
  return loaded.has(source) ? (source as Policy) : checkPolicy(source, undefined, []);
}

/** What `audit` applies with no policy: the rules of software-project, with every tool left to the built-in defaults. */
export function builtInPolicy(): Policy {
  return loadPolicy({ version: 1, permissions: loadPolicy("software-project").document.permissions });
}

/** @param extending The real paths of the files that extend this one. */
function readPolicy(path: string, extending: readonly string[]): Policy {
  return checkPolicy(readYamlOrJson(path), path === "-" ? undefined : resolve(path), extending);
}

function checkPolicy(written: unknown, path: string | undefined, extending: readonly string[]): Policy {
  validate("policy", written, { source: "policy" });
  // A copy, so that a later change to the caller's object cannot loosen the policy.
  const own = structuredClone(written) as PolicyDocument;
  const base = own.extends === undefined ? undefined : readBase(written as PolicyDocument, path, extending);
  const document = base ? extend(base.document, own) : own;
  const problems: Problem[] = [...policyProblems(document), ...permissionProblems(own.permissions)];
  const policy = resolvePolicy(document, {
    path,
    baseFiles: base?.files,
    compile: (schema, at) => compileArgumentSchema(schema, at, problems),
  });
  refuseProblems(written, problems, "policy");
  loaded.add(policy);
  return policy;
}

function readBase(written: PolicyDocument, path: string | undefined, extending: readonly string[]): Policy {
  const chain = path === undefined ? extending : [...extending, realpathSync(path)];
  const refuse = (message: string): void => refuseProblems(written, [{ path: ["extends"], message }], "policy");
  const name = written.extends ?? "";
  const folder = dirname(path ?? ".");
  const file = shippedPolicy(name) ?? resolve(folder, name);
  if (!existsSync(file)) refuse(`is ${quoted(name)}, which ${noSuchPolicy(name)}`);
  if (chain.includes(realpathSync(file))) refuse(`is ${quoted(name)}, which leads back to this file`);
  return readPolicy(file, chain);
}

/** A shipped name wins over a file of that name, so that a project cannot stand in for the policy that guards it. */
function locatePolicy(source: string): string {
  const path = shippedPolicy(source) ?? source;
  if (NAME.test(path) && !existsSync(path)) throw new InputError(`${quoted(source)} ${noSuchPolicy(source)}`);
  return path;
}

const NAME = /^\w[\w-]*$/;

function shippedPolicy(name: string): string | undefined {
  const path = packagePath("data", "policies", `${name}.yaml`);
  return NAME.test(name) && existsSync(path) ? path : undefined;
}

function noSuchPolicy(name: string): string {
  const names = readdirSync(packagePath("data", "policies")).map((file) => file.replace(/\.yaml$/, ""));
  const advice = didYouMean(name, names) || `; the shipped policies are ${listed(names, "and")}`;
  return `is neither a file nor a shipped policy${advice}`;
}
