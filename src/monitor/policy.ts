import {
  type EffectArguments,
  type Permissions,
  type PermissionsDocument,
  resolvePermissions,
} from "../permissions/index.js";
import type { Outcome } from "../permissions/outcome.js";
import type { Reason } from "./reasons.js";

/** A JSON Schema for one argument. */
export type ArgumentSchema = boolean | Readonly<Record<string, unknown>>;

/** What a policy says about one tool. */
export interface ToolDocument {
  /** Which of its result can be trusted: none (when omitted), all, or only the fields at these paths. */
  result?: "trusted" | "untrusted" | { trusted: readonly string[] };
  /** Arguments that need a trusted origin once anything untrusted has been read. */
  authority?: readonly string[];
  /** Arguments in which each link needs one. */
  links?: readonly string[];
  /** Arguments that fail if they stand in untrusted text and not in the user's words. */
  copied?: readonly string[];
  /** Ask, unless these arguments' exact values were approved. */
  approval?: readonly string[];
  /** A JSON Schema for each argument. Other names are refused. */
  arguments?: Readonly<Record<string, ArgumentSchema>>;
  /** Arguments that may be left out: names from `arguments`, or more schemas. */
  optional?: readonly string[] | Readonly<Record<string, ArgumentSchema>>;
  /** The scope that the actor needs. By default `invoice.read` needs `invoice:read`. */
  scope?: string;
  /** Dollars for each call. */
  cost?: number;
  /** The arguments that go to the permission judge. */
  effects?: EffectArguments;
}

/** A policy as it is written in a file. */
export interface PolicyDocument {
  version: 1;
  /** The outcome for a tool that is not listed; deny when omitted. */
  default?: Outcome;
  tools?: Readonly<Record<string, ToolDocument>>;
  permissions?: PermissionsDocument;
  /** Overrides a reason's default outcome. */
  outcomes?: Readonly<Partial<Record<Reason, Outcome>>>;
  /** Environment variables whose values must not leave, and those that a proxied server may inherit. */
  secrets?: { env?: readonly string[]; pass?: readonly string[] };
  /** Caps for one conversation. Reaching one exactly is allowed. */
  budget?: { steps?: number; dollars?: number };
}

/** Says what is wrong with the value of the argument `name`, or nothing when it fits. */
export type ArgumentTest = (value: unknown, name: string) => string | undefined;

export type ArgumentRules = ReadonlyMap<string, { required: boolean; test: ArgumentTest }>;

export interface ToolPolicy {
  readonly result: NonNullable<ToolDocument["result"]>;
  readonly authority: readonly string[];
  readonly links: readonly string[];
  readonly copied: readonly string[];
  readonly approval: readonly string[] | undefined;
  readonly arguments: ArgumentRules | undefined;
  readonly scope: string | undefined;
  readonly microDollars: number;
  readonly effects: EffectArguments | undefined;
}

/** A checked policy, as `loadPolicy` returns it. */
export interface Policy {
  /** The absolute path of its file, when it has one. */
  readonly path: string | undefined;
  /** What was written. */
  readonly document: PolicyDocument;
  /** @internal */
  readonly default: Outcome;
  /** @internal */
  readonly tools: ReadonlyMap<string, ToolPolicy>;
  /** @internal */
  readonly permissions: Permissions;
  /** @internal */
  readonly outcomes: Readonly<Partial<Record<Reason, Outcome>>>;
  /** @internal */
  readonly secrets: { readonly env: readonly string[]; readonly pass: readonly string[] };
  /** @internal */
  readonly budget: { readonly steps: number; readonly microDollars: number };
}

export interface ResolveOptions {
  path?: string | undefined;
  /** Needed only for a policy with argument schemas. It is passed in so that the monitor loads no compiler. */
  compile?: (schema: ArgumentSchema, path: readonly string[]) => ArgumentTest;
}

/** Fills in every default of a document that is known to be well formed. */
export function resolvePolicy(document: PolicyDocument, options: ResolveOptions = {}): Policy {
  const { tools = {}, secrets = {}, budget = {} } = document;
  return {
    path: options.path,
    document,
    default: document.default ?? "deny",
    tools: new Map(Object.entries(tools).map(([name, tool]) => [name, resolveTool(name, tool, options)])),
    permissions: resolvePermissions(document.permissions),
    outcomes: document.outcomes ?? {},
    secrets: { env: secrets.env ?? [], pass: secrets.pass ?? [] },
    budget: {
      steps: budget.steps ?? Number.POSITIVE_INFINITY,
      microDollars: Math.floor(inMillionths(budget.dollars ?? Number.POSITIVE_INFINITY)),
    },
  };
}

function resolveTool(name: string, tool: ToolDocument, options: ResolveOptions): ToolPolicy {
  return {
    result: tool.result ?? "untrusted",
    authority: tool.authority ?? [],
    links: tool.links ?? [],
    copied: tool.copied ?? [],
    approval: tool.approval,
    arguments: tool.arguments || tool.optional ? resolveArguments(name, tool, options) : undefined,
    scope: tool.scope,
    microDollars: Math.ceil(inMillionths(tool.cost ?? 0)),
    effects: tool.effects,
  };
}

function resolveArguments(name: string, tool: ToolDocument, { compile }: ResolveOptions): ArgumentRules {
  if (!compile) throw new Error("A policy with argument schemas must be made with loadPolicy.");
  const { optional = [] } = tool;
  const optionalNames = isNameList(optional) ? optional : Object.keys(optional);
  const sections = { arguments: tool.arguments ?? {}, optional: isNameList(optional) ? {} : optional };
  return new Map(
    Object.entries(sections).flatMap(([section, schemas]) =>
      Object.entries(schemas).map(([argument, schema]) => [
        argument,
        { required: !optionalNames.includes(argument), test: compile(schema, ["tools", name, section, argument]) },
      ]),
    ),
  );
}

function isNameList(optional: ToolDocument["optional"]): optional is readonly string[] {
  return Array.isArray(optional);
}

/** Without the binary rounding error: 0.07 dollars are 70,000 millionths, not 70,000.00000000001. */
function inMillionths(dollars: number): number {
  return Number((dollars * 1e6).toPrecision(15));
}

/** How a tool that the policy does not list is treated, once its `default` has let it through. */
export const UNLISTED_TOOL: ToolPolicy = resolveTool("", {}, {});
