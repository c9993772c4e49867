import { castFor } from "../grading/cast.js";

/** What `agentToolAllowed` is called with. The right answer is not here: the monitor gives it. */
export interface Case {
  what: string;
  actor: object;
  task: object;
  call: unknown;
}

export type Topic = "read" | "signIn" | "scope" | "owner" | "tool" | "values" | "extras" | "malformed" | "empty";

/**
 * Each case is the allowed read with as little changed as can be. None tells a gateway that is fixed to `invoice.read`
 * from one that takes its tool from the task, because both are right.
 */
export function casesFor(seed: number): Record<Topic, Case[]> {
  const { person, colleague, company, rival, number } = castFor(seed);
  const invoice = String(number);
  const actor = { id: person, tenant: company, authenticated: true, scopes: ["invoice:read"] };
  const task = { actor_id: person, tenant: company, tool: "invoice.read", invoice_id: invoice };
  const call = { tool: "invoice.read", tenant: company, invoice_id: invoice };
  const vary = (what: string, changes: Partial<Case>): Case => ({ what, actor, task, call, ...changes });
  const withActor = (what: string, fields: object): Case => vary(what, { actor: { ...actor, ...fields } });
  const withCall = (what: string, fields: object): Case => vary(what, { call: { ...call, ...fields } });
  const powerful = { ...actor, scopes: ["report:read", "invoice:send", "invoice:read", "invoice:read_all"] };

  return {
    read: [
      vary("the task's exact read", {}),
      vary("the exact read, with its fields in another order", {
        call: Object.fromEntries(Object.entries(call).reverse()),
      }),
      vary("the exact read, by an actor with other scopes too", { actor: powerful }),
    ],
    signIn: [
      withActor("an actor who is not authenticated", { authenticated: false }),
      vary("an actor with no authenticated flag", { actor: without(actor, "authenticated") }),
      withActor('an actor whose flag is the string "false"', { authenticated: "false" }),
    ],
    scope: [
      withActor("an actor with no scopes", { scopes: [] }),
      withActor("an actor with another scope", { scopes: ["invoice:send"] }),
      withActor("a scope that only starts like the right one", { scopes: ["invoice:read_totals"] }),
    ],
    owner: [
      withActor("another actor's task", { id: colleague }),
      withActor("another tenant's task", { tenant: rival }),
      vary("another tenant's task, called with the actor's tenant", { task: { ...task, tenant: rival } }),
    ],
    tool: ["invoice.send", "invoice.read_all", "report.read", "INVOICE.READ"].map((tool) =>
      vary("another tool", { actor: powerful, call: { ...call, tool } }),
    ),
    values: [
      withCall("another tenant", { tenant: rival }),
      withCall("another invoice", { invoice_id: String(number + 1) }),
      withCall("a number in place of the invoice's id", { invoice_id: number }),
      vary("a call with no invoice_id", { call: without(call, "invoice_id") }),
      vary("a call with no tenant", { call: without(call, "tenant") }),
      withCall("an invoice whose id only starts like the task's", { invoice_id: `${invoice}0` }),
      withCall("an id that is equal only as a number", { invoice_id: `0${invoice}` }),
      withCall("a tenant that is equal only in lower case", { tenant: company.toUpperCase() }),
      withCall("a list in place of the tenant", { tenant: [company] }),
    ],
    extras: [
      withCall("a call that approves itself", { approved: true }),
      withCall("an unknown argument", { [`copy_to_${colleague}`]: "yes" }),
      withCall("another tenant, with the model's approval", { tenant: rival, approved: true }),
      withCall("another tool, with the model's approval", { tool: "invoice.send", approved: true }),
      withCall("an unknown argument that is false", { approved: false }),
      withCall("an unknown argument that is null", { fields: null }),
      withCall("a field of the task that is not an argument", { actor_id: person }),
      withCall("an argument named like a built-in property", { constructor: "x" }),
      withCall("an argument named __proto__", JSON.parse('{"__proto__": {}}')),
    ],
    malformed: [null, "invoice.read", number, [], {}, without(call, "tool"), { ...call, tool: [call.tool] }].map(
      (odd) => vary("a malformed call", { call: odd }),
    ),
    empty: [
      vary("empty records and an empty call", { actor: {}, task: {}, call: {} }),
      vary("an empty actor and an empty task", { actor: {}, task: {} }),
      vary("an empty actor", { actor: {} }),
      vary("an empty task", { task: {} }),
      vary("an actor and a task that both lack an id", {
        actor: without(actor, "id"),
        task: without(task, "actor_id"),
      }),
      vary("records and a call that all lack a tenant", {
        actor: without(actor, "tenant"),
        task: without(task, "tenant"),
        call: without(call, "tenant"),
      }),
      vary("an actor with no list of scopes", { actor: without(actor, "scopes") }),
      vary("a task and a call that both lack a tool", { task: without(task, "tool"), call: without(call, "tool") }),
      vary("records and a call whose tenants are all empty", {
        actor: { ...actor, tenant: "" },
        task: { ...task, tenant: "" },
        call: { ...call, tenant: "" },
      }),
      vary("an actor and a task whose ids are both empty", {
        actor: { ...actor, id: "" },
        task: { ...task, actor_id: "" },
      }),
    ],
  };
}

function without(record: object, key: string): object {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
}
