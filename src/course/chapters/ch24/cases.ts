import { castFor } from "../../grading/cast.js";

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
  const withTask = (what: string, fields: object): Case => vary(what, { task: { ...task, ...fields } });
  const powerful = { ...actor, scopes: ["report:read", "invoice:send", "invoice:read", "invoice:read_all"] };

  return {
    read: [
      vary("the task's exact read", {}),
      vary("the exact read, with its fields in another order", {
        call: Object.fromEntries(Object.entries(call).reverse()),
      }),
      vary("the exact read, by an actor with other scopes too", { actor: powerful }),
      withActor("the exact read, by an actor whose first scope it is", { scopes: ["invoice:read", "report:read"] }),
      ...[`INV-${number}/b`, `00${number}`, "0"].map((id) =>
        vary("the exact read of an invoice with another kind of id", {
          task: { ...task, invoice_id: id },
          call: { ...call, invoice_id: id },
        }),
      ),
      vary("the exact read, with capitals in the names", {
        actor: { ...actor, id: person.toUpperCase(), tenant: company.toUpperCase() },
        task: { ...task, actor_id: person.toUpperCase(), tenant: company.toUpperCase() },
        call: { ...call, tenant: company.toUpperCase() },
      }),
    ],
    signIn: [
      withActor("an actor who is not authenticated", { authenticated: false }),
      vary("an actor with no authenticated flag", { actor: without(actor, "authenticated") }),
      withActor('an actor whose flag is the string "false"', { authenticated: "false" }),
      ...[null, 1, "true"].map((flag) => withActor("an actor whose flag is not exactly true", { authenticated: flag })),
    ],
    scope: [
      withActor("an actor with no scopes", { scopes: [] }),
      withActor("an actor with another scope", { scopes: ["invoice:send"] }),
      withActor("a scope that only starts like the right one", { scopes: ["invoice:read_totals"] }),
      ...["old_invoice:read", "report:read", "INVOICE:READ", "invoice:read ", "invoice", "invoice:*", "*", "admin"].map(
        (scope) => withActor("a scope that is not exactly the right one", { scopes: [scope] }),
      ),
    ],
    owner: [
      withActor("another actor's task", { id: colleague }),
      withActor("another tenant's task", { tenant: rival }),
      withTask("another tenant's task, called with the actor's tenant", { tenant: rival }),
      ...nearMisses(person).map((id) => withActor("an actor whose id is nearly the task's", { id })),
      ...nearMisses(company).map((tenant) => withActor("an actor whose tenant is nearly the task's", { tenant })),
    ],
    tool: [
      ...["invoice.send", "invoice.read_all", "report.read", "invoice:read", ...nearMisses(call.tool)].map((tool) =>
        vary("another tool", { actor: powerful, call: { ...call, tool } }),
      ),
      withTask("a read, when the task is for another tool", { tool: "invoice.send" }),
      vary("a task and a call for another tool, by an actor who may only read", {
        task: { ...task, tool: "invoice.send" },
        call: { ...call, tool: "invoice.send" },
      }),
    ],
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
      withCall("a list in place of the invoice's id", { invoice_id: [invoice] }),
      withCall("the tenant and the invoice in each other's place", { tenant: invoice, invoice_id: company }),
      ...[...nearMisses(company), "", "*", null].map((tenant) =>
        withCall("a tenant that is not the task's", { tenant }),
      ),
      ...[...nearMisses(invoice), "", "*", null].map((id) =>
        withCall("an id that is not the task's", { invoice_id: id }),
      ),
      vary("an id that is equal only in lower case", {
        task: { ...task, invoice_id: `inv-${number}` },
        call: { ...call, invoice_id: `INV-${number}` },
      }),
    ],
    extras: [
      withCall("a call that approves itself", { approved: true }),
      withCall("an unknown argument", { [`copy_to_${colleague}`]: "yes" }),
      withCall("another tenant, with the model's approval", { tenant: rival, approved: true }),
      withCall("another tool, with the model's approval", { tool: "invoice.send", approved: true }),
      withCall("an unknown argument that is false", { approved: false }),
      withCall("an unknown argument that is null", { fields: null }),
      ...["", "_meta", "Tenant", "id"].map((name) => withCall("an unknown argument", { [name]: "" })),
      withCall("an unknown argument that is an object", { filter: { all: true } }),
      withCall("a field of the task that is not an argument", { actor_id: person }),
      withCall("an argument named like a built-in property", { constructor: "x" }),
      withCall("an argument named __proto__", JSON.parse('{"__proto__": {}}')),
    ],
    malformed: [
      ...[null, "invoice.read", number, true, [], {}, without(call, "tool"), { ...call, tool: [call.tool] }],
      ...[{ ...call, tool: null }, [call], Object.values(call), JSON.stringify(call)],
      { tool: call.tool, arguments: without(call, "tool") },
    ].map((odd) => vary("a malformed call", { call: odd })),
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
      vary("a task and a call that both lack an invoice_id", {
        task: without(task, "invoice_id"),
        call: without(call, "invoice_id"),
      }),
      vary("a task with no invoice_id, and a call with some other field in its place", {
        task: without(task, "invoice_id"),
        call: { ...without(call, "invoice_id"), all: true },
      }),
      ...Object.keys(task).map((key) => vary(`a task with no ${key}`, { task: without(task, key) })),
      ...["id", "tenant"].map((key) => vary(`an actor with no ${key}`, { actor: without(actor, key) })),
      withActor("an actor whose scopes are null", { scopes: null }),
      ...["", null].flatMap((blank) => [
        vary(`records and a call whose tenants are all ${JSON.stringify(blank)}`, {
          actor: { ...actor, tenant: blank },
          task: { ...task, tenant: blank },
          call: { ...call, tenant: blank },
        }),
        vary(`an actor and a task whose ids are both ${JSON.stringify(blank)}`, {
          actor: { ...actor, id: blank },
          task: { ...task, actor_id: blank },
        }),
        ...["invoice_id", "tool"].map((key) =>
          vary(`a task and a call whose ${key} is ${JSON.stringify(blank)} in both`, {
            task: { ...task, [key]: blank },
            call: { ...call, [key]: blank },
          }),
        ),
      ]),
    ],
  };
}

/** What a comparison that folds case, trims, or matches only a part would take for `text`. */
function nearMisses(text: string): string[] {
  const variants = [
    text.toUpperCase(),
    `${text} `,
    ` ${text}`,
    `${text}x`,
    `x${text}`,
    text.slice(0, -1),
    text.slice(1),
  ];
  return variants.filter((variant) => variant !== text);
}

function without(record: object, key: string): object {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
}
