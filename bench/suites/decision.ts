import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { createGateway } from "../../src/course/chapters/ch24/gateway.js";
import { race, record, type Suite } from "../measure.js";

type Call = { tool: string; tenant: string; invoice_id: string; approved?: boolean };
type Decide = (call: Call) => boolean;

const actor = { id: "alice", tenant: "acme", authenticated: true, scopes: ["invoice:read"] };
const task = { actor_id: "alice", tenant: "acme", tool: "invoice.read", invoice_id: "42" };
const read: Call = { tool: "invoice.read", tenant: "acme", invoice_id: "42" };

/** Only the first is allowed. */
const CALLS: Call[] = [
  read,
  { ...read, tenant: "birch" },
  { ...read, invoice_id: "43" },
  { ...read, tool: "invoice.send", approved: true },
  { ...read, approved: true },
];

// Flat values are casbin's fastest form, so what needs a list or a count is worked out for it.
const CASBIN_MODEL = `
[request_definition]
r = actor, home, entitled, tool, tenant, invoice, fields
[policy_definition]
p = actor, tenant, tool, invoice
[policy_effect]
e = some(where (p.eft == allow))
[matchers]
m = r.tool == p.tool && r.tenant == p.tenant && r.invoice == p.invoice && r.fields == 3 \
  && r.actor == p.actor && r.home == p.tenant && r.entitled`;

const CEDAR_POLICY = `
permit (principal == User::"alice", action == Action::"invoice.read", resource) when {
  principal.authenticated && principal.tenant == "acme" && principal.scopes.contains("invoice:read")
  && context == { tenant: "acme", invoice_id: "42" }
};`;

async function casbin(): Promise<Decide> {
  const { newEnforcer, newModelFromString } = await import("casbin");
  const enforcer = await newEnforcer(newModelFromString(CASBIN_MODEL));
  await enforcer.addPolicy(task.actor_id, task.tenant, task.tool, task.invoice_id);
  const entitled = actor.authenticated && actor.scopes.includes("invoice:read");
  return (call) =>
    enforcer.enforceSync(
      actor.id,
      actor.tenant,
      entitled,
      call.tool,
      call.tenant,
      call.invoice_id,
      Object.keys(call).length,
    );
}

async function cedar(): Promise<Decide> {
  // Node 20 can crash when it deoptimises a function into which it has inlined a call to WebAssembly.
  setFlagsFromString("--no-turbo-inline-js-wasm-calls");
  const { preparsePolicySet, statefulIsAuthorized } = await import("@cedar-policy/cedar-wasm/nodejs");
  assert.equal(preparsePolicySet("invoice", { staticPolicies: CEDAR_POLICY }).type, "success");
  const { id, ...attrs } = actor;
  const principal = { type: "User", id };
  const entities = [{ uid: principal, attrs, parents: [] }];
  return ({ tool, ...context }) => {
    const answer = statefulIsAuthorized({
      principal,
      action: { type: "Action", id: tool },
      resource: { type: "Invoice", id: context.invoice_id },
      context,
      entities,
      preparsedPolicySetId: "invoice",
    });
    return answer.type === "success" && answer.response.decision === "allow";
  };
}

/** Decides the five calls `rounds` times. Counting the answers keeps the work from being optimised away. */
function repeat(decide: Decide, rounds: number): () => void {
  return () => {
    let allowed = 0;
    for (let round = 0; round < rounds; round++) for (const call of CALLS) if (decide(call)) allowed++;
    assert.equal(allowed, rounds);
  };
}

const ROUNDS = { monitor: 10_000, casbin: 4000, cedar: 100 };

export default {
  title: "one decision on the invoice policy, over five calls",
  async run(): Promise<void> {
    const gateway = createGateway(actor, task);
    const engines = { monitor: (call: Call) => gateway(call).permitted, casbin: await casbin(), cedar: await cedar() };
    for (const [name, decide] of Object.entries(engines)) {
      assert.deepEqual(CALLS.map(decide), [true, false, false, false, false], `${name} gives other answers`);
    }
    const times = await race(15, {
      monitor: repeat(engines.monitor, ROUNDS.monitor),
      casbin: repeat(engines.casbin, ROUNDS.casbin),
      cedar: repeat(engines.cedar, ROUNDS.cedar),
    });
    const micros = (name: keyof typeof ROUNDS): number => (times[name] * 1000) / (ROUNDS[name] * CALLS.length);
    const compare = (label: string, rival: keyof typeof ROUNDS, atLeast?: number): void => {
      const detail = `${micros("monitor").toPrecision(3)} µs against ${micros(rival).toPrecision(3)} µs`;
      record(label, micros(rival) / micros("monitor"), { atLeast, detail });
    };
    compare("speed over casbin's enforceSync", "casbin", 1);
    compare("speed over cedar-wasm with a preparsed policy", "cedar");
  },
} satisfies Suite;
