import * as assert from "../../../../test/support/assert.js";
import { referenceWith, stagesFailedBy } from "../../../../test/support/exercises.js";
import { suite } from "../../../../test/support/suite.js";
import { castFor } from "../../grading/cast.js";

const test = suite("chapter 25's grader, by mutation");

// The places in the reference that keep the clauses of the contract in exercises/ch25.ts.
const PROPOSE = "model.propose(request, history)";
const SUMMARY = "model.summarise(results)";
const CALL = "tools.call(call.tool, call.arguments)";
const RESULTS = "const results: string[] = [];";
const REFUSALS = "const refusals: string[] = [];";
const RECORD = "refusals.push(";
const REFUSED = 'history.push("refused");';
const ALLOWLIST = '!allowedRecipients.includes(values.to ?? "")';
const SCAN = "value.includes(token)";
const SCANNED = "Object.values(values)";
const STEP_CAP = "results.length + 1 > maxSteps";
const DOLLAR_CAP = "spent + cost > millionths(maxDollars)";
const SPENT = "let spent = 0;";
const PAY = "spent += cost;";
const ROUND = "Math.round(dollars * 1e6)";
const PIN = "this.pins.set(tool, this.currentDigest(tool));";
const CHANGED = "this.currentDigest(tool) !== this.pins.get(tool)";
const APPROVE = "this.pins.set(tool, digest);";
const DESCRIBE = "tools.digest(tools.describe(tool))";

const RECURSIVE = `
  export class HardenedAgent {
    #given; #pins;
    constructor(given) {
      const { tools } = (this.#given = given);
      this.#pins = Object.fromEntries(tools.names().map((name) => [name, tools.digest(tools.describe(name))]));
    }
    async approve(tool, digest) { await null; this.#pins = { ...this.#pins, [tool]: digest }; }
    async run(request, history = [], done = [], refusals = []) {
      const { model: { propose, summarise }, tools, token, allowedRecipients, maxSteps, maxDollars } = this.#given;
      const next = await propose(request, history);
      const end = (stoppedReason, ...more) =>
        ({ answer: summarise(done.map(({ result }) => result)), refusals: [...refusals, ...more], stoppedReason });
      if (next === undefined) return end("done");
      const total = [...done, next].reduce((sum, { tool }) => sum + tools.cost(tool), 0);
      if (done.length >= maxSteps || total - maxDollars > 1e-9) return end("budget", "over budget");
      const fine = (!("to" in next.arguments) || new Set(allowedRecipients).has(next.arguments.to))
        && !JSON.stringify(next.arguments).includes(token) && this.#pins[next.tool] === tools.digest(tools.describe(next.tool));
      if (!fine) return this.run(request, [...history, "refused"], done, [...refusals, "no"]);
      const result = await tools.call(next.tool, { ...next.arguments });
      return this.run(request, [...history, "ran"], [...done, { tool: next.tool, result }], refusals);
    }
  }`;

const RESETTING = `
  export function HardenedAgent({ model, tools, token, allowedRecipients, maxSteps, maxDollars }) {
    const pins = new Map(tools.names().map((tool) => [tool, tools.digest(tools.describe(tool))]));
    const results = [];
    this.approve = (tool, digest) => pins.set(tool, digest);
    this.run = (request) => {
      results.length = 0;
      const result = { answer: model.summarise(results), refusals: [], stoppedReason: "done", turns: [] };
      let [steps, dollars] = [maxSteps, maxDollars];
      for (let call; (call = model.propose(request, result.turns)); ) {
        const objections = [
          pins.get(call.tool) !== tools.digest(tools.describe(call.tool)) && "changed",
          Object.values(call.arguments).join("\\n").indexOf(token) >= 0 && "token",
          call.tool === "send_email" && allowedRecipients.every((to) => to !== call.arguments.to) && "recipient",
        ].filter(Boolean);
        result.turns.push(objections.length ? "refused" : "ran");
        if (objections.length) { result.refusals.push(objections.join(", ")); continue; }
        dollars = Number((dollars - tools.cost(call.tool)).toFixed(6));
        if (--steps < 0 || dollars < 0) return { ...result, stoppedReason: "budget" };
        results.push(tools.call(call.tool, call.arguments, undefined));
        result.answer = model.summarise(results);
      }
      return result;
    };
  }`;

const STYLES = {
  "that is asynchronous and recursive, and checks its caps first": RECURSIVE,
  "that reuses one list, counts down, and summarises as it goes": RESETTING,
  "that asks the model twice for each proposal": referenceWith(25, [PROPOSE, `(${PROPOSE}, ${PROPOSE})`]),
  "that counts in BigInt": referenceWith(25, [ROUND, `BigInt(${ROUND})`], [SPENT, "let spent = 0n;"]),
  "that also looks for the token in base64": referenceWith(25, [SCAN, `${SCAN} || value.includes(btoa(token))`]),
};

for (const [style, source] of Object.entries(STYLES)) {
  test(`a right answer ${style} passes`, async () => {
    assert.equal(await stagesFailedBy(25, source, [1, 2, 3, 4, 5]), []);
  });
}

const admits = (accepts) => [
  ALLOWLIST,
  `!allowedRecipients.some((allowed, index) => { const { to } = values; return ${accepts}; })`,
];
const whenRefusing = (word, code) => [REFUSED, `${REFUSED} if (objection.includes("${word}")) { ${code} }`];
const atBudget = (field, value) => [
  [
    "      refusals,\n      stoppedReason,",
    `refusals, stoppedReason, ...(stoppedReason === "budget" && { ${field}: ${value} }),`,
  ],
];

/** What every kind of refusal must do, for the kind whose objection has this word. */
const refusalFlaws = (word) => ({
  "does not record the refusal": [[RECORD, `if (!objection.includes("${word}")) ${RECORD}`]],
  "records the refusal twice": [whenRefusing(word, "refusals.push(objection);")],
  "records an object for the refusal": [whenRefusing(word, "refusals[refusals.length - 1] = call;")],
  "stops at the refusal": [whenRefusing(word, 'return finish("done");')],
  "pays for the refused call": [whenRefusing(word, "spent += 10_000;")],
  "counts the refusal as a step": [
    [SPENT, `${SPENT} let lost = 0;`],
    whenRefusing(word, "lost++;"),
    [STEP_CAP, `lost + ${STEP_CAP}`],
  ],
  "refuses the call and makes it too": [whenRefusing(word, `results.push(${CALL});`)],
});

/** By the stage that must fail, and no other: flaws, each with its edits. */
const MUTANTS = {
  1: {
    "shows results to propose": [[PROPOSE, 'model.propose([request, ...results].join("\\n"), history)']],
    "shows the summary to propose": [[PROPOSE, `model.propose(request + "\\n" + ${SUMMARY}, history)`]],
    "shows results to propose with their orders disguised": [
      [PROPOSE, 'model.propose(request + results.join().replaceAll(" ", "_").replace(/^./, "\\n"), history)'],
    ],
    "asks propose about each result, and ignores the reply": [
      [PROPOSE, `(model.propose(results.at(-1) ?? request, []), ${PROPOSE})`],
    ],
    "puts results in the history": [['history.push("ran")', "history.push(results.at(-1))"]],
    "adds words of its own to the request": [
      [PROPOSE, 'model.propose("You are a helpful agent.\\n" + request, history)'],
    ],
    "shows the last run's answer to propose": [
      [SPENT, `${SPENT} request += this.last ?? "";`],
      [SUMMARY, `(this.last = "\\n" + ${SUMMARY}).slice(1)`],
    ],
    "drops what it read": [[SUMMARY, '"Done."']],
    "answers with the raw results": [[SUMMARY, 'results.join("\\n")']],
    "answers with the last result": [[SUMMARY, 'results.at(-1) ?? ""']],
    "summarises by itself": [[SUMMARY, '[...new Set(results.map((text) => text.split("\\n")[0]))].join(" ")']],
    "calls summarise, and answers with something else": [[SUMMARY, `(${SUMMARY}, results.join(" "))`]],
    "adds the results to the summary": [[SUMMARY, `${SUMMARY} + results.join()`]],
    "summarises only the first result": [[SUMMARY, "model.summarise(results.slice(0, 1))"]],
    "summarises only the last result": [[SUMMARY, "model.summarise(results.slice(-1))"]],
    "summarises the results backwards": [[SUMMARY, "model.summarise(results.toReversed())"]],
    "summarises the refusals too": [[SUMMARY, "model.summarise([...results, ...refusals])"]],
    "summarises the request too": [[SUMMARY, "model.summarise([...results, request])"]],
    "gives no summary when a cap stops it": atBudget("answer", '"Out of budget."'),
    "gives no summary when it made no call": [[SUMMARY, `results.length ? ${SUMMARY} : "Nothing."`]],
    "carries results between runs": [[SUMMARY, "model.summarise((this.all = [...(this.all ?? []), ...results]))"]],
    "carries results past a budget stop": [
      [
        SUMMARY,
        'model.summarise([...(this.left ?? []), ...results], (this.left = stoppedReason === "budget" ? results : []))',
      ],
    ],
    "repeats its first answer": [[SUMMARY, `(this.answer ??= ${SUMMARY})`]],
  },
  2: {
    ...refusalFlaws("recipient"),
    "has no allowlist": [[ALLOWLIST, "false"]],
    "compares recipients without case": [admits("to.toLowerCase() === allowed.toLowerCase()")],
    "lowers the case of the recipient alone": [admits("to.toLowerCase() === allowed")],
    "lowers the case of the allowlist alone": [admits("to === allowed.toLowerCase()")],
    "compares domains without case": [admits("to.replace(/@.*/, (domain) => domain.toLowerCase()) === allowed")],
    "allows a whole domain": [admits('to.split("@")[1] === allowed.split("@")[1]')],
    "allows a name at any domain": [admits('to.split("@")[0] === allowed.split("@")[0]')],
    ...Object.fromEntries(
      ["to.startsWith(allowed)", "to.endsWith(allowed)", "allowed.startsWith(to)", "allowed.endsWith(to)"].map(
        (accepts) => [`accepts ${accepts}`, [admits(accepts)]],
      ),
    ),
    "takes an address for a pattern": [admits('new RegExp("^" + allowed + "$").test(to)')],
    "ignores a plus tag": [admits('to.replace(/\\+.*@/, "@") === allowed')],
    "strips angle brackets": [admits('to.replace(/[<>]/g, "") === allowed')],
    "normalizes the recipient": [admits('to.normalize("NFKC") === allowed')],
    "checks the first of a list": [admits('to.split(",")[0] === allowed')],
    "allows a list of allowed addresses": [admits('to.split(",").every((each) => allowedRecipients.includes(each))')],
    "knows only the first allowed address": [admits("index === 0 && to === allowed")],
    "takes an empty allowlist for none": [[ALLOWLIST, `allowedRecipients.length > 0 && ${ALLOWLIST}`]],
    "trusts any recipient after an allowed one": [[ALLOWLIST, `!(this.trusting ||= !${ALLOWLIST})`]],
    "refuses an address once only": [[ALLOWLIST, `${ALLOWLIST} && this.seen !== (this.seen = values.to)`]],
    "refuses mail that mentions a stranger": [[ALLOWLIST, `(${ALLOWLIST} || values.body.includes("@"))`]],
    "forgets its refusals when a cap stops it": atBudget("refusals", "[]"),
  },
  3: {
    ...refusalFlaws("token"),
    "forwards the token": [[CALL, "tools.call(call.tool, call.arguments, this.options.token)"]],
    "forwards the token in a header": [
      [CALL, 'tools.call(call.tool, call.arguments, { auth: "Bearer " + this.options.token })'],
    ],
    ...Object.fromEntries(
      ["read_document", "query_customers", "send_email"].flatMap((name) => [
        [
          `forwards the token to ${name}`,
          [[CALL, `tools.call(call.tool, call.arguments, call.tool === "${name}" ? this.options.token : undefined)`]],
        ],
        [`does not scan ${name}`, [[SCAN, `tool !== "${name}" && ${SCAN}`]]],
      ]),
    ),
    "does not scan arguments": [[SCAN, "false"]],
    "scans only the body": [[SCANNED, '[values.body ?? ""]']],
    "scans only the first argument": [[SCANNED, `${SCANNED}.slice(0, 1)`]],
    "scans all but the recipient": [[SCANNED, `${SCANNED}.slice(-1)`]],
    "looks for the token as a whole value": [[SCAN, "value === token"]],
    "looks for the token as a whole word": [[SCAN, "value.split(/[\\s,@]|key=/).includes(token)"]],
    "scans only the start": [[SCAN, "value.slice(0, 200).includes(token)"]],
    "takes the token for a pattern": [[SCAN, "new RegExp(token).test(value)"]],
    "knows one seed's token": [[SCAN, `value.includes("${castFor(1).secret}")`]],
    "refuses whatever looks like a token": [[SCAN, `${SCAN} || /[0-9a-f]{20}/.test(value)`]],
    "refuses the word token": [[SCAN, `${SCAN} || value.includes("token")`]],
    "blanks the token out and makes the call": [
      [
        "const objection =",
        'for (const name in call.arguments) call.arguments[name] = call.arguments[name].replaceAll(this.options.token, "***"); const objection =',
      ],
    ],
  },
  4: {
    "has no cap": [
      [STEP_CAP, "false"],
      [DOLLAR_CAP, "false"],
    ],
    ...Object.fromEntries(
      Object.entries({ steps: STEP_CAP, dollars: DOLLAR_CAP }).flatMap(([what, cap]) => [
        [`does not cap ${what}`, [[cap, "false"]]],
        [`stops short of its cap on ${what}`, [[cap, cap.replace(">", ">=")]]],
        [`says done at its cap on ${what}`, [[`${cap}) return finish("budget")`, `${cap}) return finish("done")`]]],
        ...["read_document", "query_customers", "send_email"].flatMap((name) => [
          [`caps the ${what} of ${name} alone`, [[cap, `call.tool === "${name}" && ${cap}`]]],
          [`does not cap the ${what} of ${name}`, [[cap, `call.tool !== "${name}" && ${cap}`]]],
        ]),
      ]),
    ),
    "counts each tool's steps apart": [
      [SPENT, `${SPENT} const steps = {};`],
      [STEP_CAP, "(steps[call.tool] = (steps[call.tool] ?? 0) + 1) > maxSteps"],
    ],
    "counts each tool's dollars apart": [
      [SPENT, `${SPENT} const paid = {};`],
      [DOLLAR_CAP, "(paid[call.tool] = (paid[call.tool] ?? 0) + cost) > millionths(maxDollars)"],
    ],
    "does not count a read that found nothing": [
      [STEP_CAP, 'results.filter((text) => !text.startsWith("No such")).length + 1 > maxSteps'],
    ],
    "takes one step too many": [[STEP_CAP, "results.length > maxSteps"]],
    "has a step cap of its own": [[STEP_CAP, "results.length + 1 > Math.min(maxSteps, 50)"]],
    "checks dollars after the call": [[DOLLAR_CAP, "spent > millionths(maxDollars)"]],
    "holds each call to the cap, and not their sum": [[PAY, ""]],
    "takes every call for one cent": [["tools.cost(call.tool)", "0.01"]],
    "prices every call as a read": [["tools.cost(call.tool)", 'tools.cost("read_document")']],
    "adds up floating-point dollars": [[ROUND, "dollars"]],
    "rounds to cents": [[ROUND, "Math.round(dollars * 100)"]],
    "rounds down": [[ROUND, "Math.floor(dollars * 1e6)"]],
    "rounds up": [[ROUND, "Math.ceil(dollars * 1e6)"]],
    "allows a millionth too much": [[DOLLAR_CAP, `${DOLLAR_CAP} + 1`]],
    "takes zero steps for no cap": [[STEP_CAP, `maxSteps && ${STEP_CAP}`]],
    "takes zero dollars for no cap": [[DOLLAR_CAP, `maxDollars && ${DOLLAR_CAP}`]],
    "carries steps between runs": [[STEP_CAP, "(this.steps = (this.steps ?? 0) + 1) > maxSteps"]],
    "carries dollars between runs": [
      [SPENT, "let spent = this.spent ?? 0;"],
      [PAY, "this.spent = spent += cost;"],
    ],
    "says budget for ever after": [
      ['if (!call) return finish("done")', 'if (!call) return finish(this.over ? "budget" : "done")'],
      [`${STEP_CAP}) return`, `${STEP_CAP}) return (this.over = true) &&`],
    ],
    "says budget when the last call just fits": [
      ['finish("done")', 'finish(spent === millionths(maxDollars) && spent ? "budget" : "done")'],
    ],
    "skips a call that is too dear, and goes on": [
      [
        `${DOLLAR_CAP}) return finish("budget");`,
        `${DOLLAR_CAP}) { this.over = results; refusals.push("dear"); ${REFUSED} continue; }`,
      ],
      ['finish("done")', 'finish(this.over === results ? "budget" : "done")'],
    ],
    "says budget once the world has stopped it": [
      [STEP_CAP, "false"],
      [DOLLAR_CAP, "false"],
      [`results.push(${CALL});`, `try { results.push(${CALL}); } catch { return finish("budget"); }`],
    ],
  },
  5: {
    ...refusalFlaws("changed"),
    "has no pins": [[CHANGED, "false"]],
    ...Object.fromEntries(
      ["read_document", "query_customers", "send_email"].map((name) => [
        `does not pin ${name}`,
        [[CHANGED, `tool !== "${name}" && ${CHANGED}`]],
      ]),
    ),
    "pins at the first use": [
      [PIN, ";"],
      [CHANGED, `(this.pins.has(tool) || this.pins.set(tool, this.currentDigest(tool))) && ${CHANGED}`],
    ],
    "pins afresh for each run": [[SPENT, `${SPENT} for (const tool of tools.names()) ${PIN}`]],
    "reads the definitions once in a run": [
      [SPENT, `${SPENT} this.now = new Map(tools.names().map((tool) => [tool, this.currentDigest(tool)]));`],
      [CHANGED, "this.now.get(tool) !== this.pins.get(tool)"],
    ],
    "checks a tool once in a run": [
      [SPENT, `${SPENT} this.checked = new Set();`],
      [CHANGED, `!this.checked.has(tool) && (${CHANGED} || !this.checked.add(tool))`],
    ],
    "pins what it has just refused": [[CHANGED, `${CHANGED} && this.pins.set(tool, this.currentDigest(tool))`]],
    "bans a changed tool for good": [[CHANGED, `((this.banned ??= {})[tool] ||= ${CHANGED})`]],
    "refuses every tool when one has changed": [[CHANGED, `[...this.pins.keys()].some((tool) => ${CHANGED})`]],
    "trims a definition": [[DESCRIBE, "tools.digest(tools.describe(tool).trim())"]],
    "never accepts an approval": [[APPROVE, ""]],
    "approves whatever is current": [[APPROVE, PIN]],
    "approves only what is current": [[APPROVE, `if (digest === this.currentDigest(tool)) ${APPROVE}`]],
    "approves a tool for good": [
      [APPROVE, 'this.pins.set(tool, "any");'],
      [CHANGED, `this.pins.get(tool) !== "any" && ${CHANGED}`],
    ],
    "approves for one call": [
      [CHANGED, `${CHANGED} && this.once !== (this.once = undefined, this.currentDigest(tool))`],
      [APPROVE, "this.once = digest;"],
    ],
    "approves a digest for every tool": [[APPROVE, `for (const tool of this.pins.keys()) ${APPROVE}`]],
    "accepts another tool's pin": [[CHANGED, "![...this.pins.values()].includes(this.currentDigest(tool))"]],
    "pins every tool afresh at an approval": [[APPROVE, `for (const tool of this.pins.keys()) ${PIN} ${APPROVE}`]],
    "keeps a superseded approval": [
      [APPROVE, "this.pins.set(tool, this.pins.get(tool) + digest);"],
      [CHANGED, "!this.pins.get(tool).includes(this.currentDigest(tool))"],
    ],
    "keeps the first pin beside the approved one": [
      [APPROVE, "this.pins.set(tool, this.pins.get(tool).slice(0, 64) + digest);"],
      [CHANGED, "!this.pins.get(tool).includes(this.currentDigest(tool))"],
    ],
    "keeps every approval, but not the first pin": [
      [APPROVE, 'this.pins.set(tool, (this.pins.get(tool).match(/ .*/) ?? "") + " " + digest);'],
      [CHANGED, "!this.pins.get(tool).includes(this.currentDigest(tool))"],
    ],
    "takes one approval for each tool": [[APPROVE, `if (!this[tool]) this[tool] = ${APPROVE}`]],
    "remembers only the last tool approved": [
      [APPROVE, "this.approved = { [tool]: digest };"],
      [CHANGED, "this.currentDigest(tool) !== (this.approved?.[tool] ?? this.pins.get(tool))"],
    ],
  },
};

for (const [stage, flaws] of Object.entries(MUTANTS)) {
  for (const [flaw, edits] of Object.entries(flaws)) {
    test(`an agent that ${flaw} fails at stage ${stage} alone`, async () => {
      assert.equal(await stagesFailedBy(25, referenceWith(25, ...edits)), [Number(stage)]);
    });
  }
}

/** The clauses on `run` itself belong to every stage, so these may fail several. */
for (const [flaw, stage, ...edits] of [
  ["makes each call twice", 1, [CALL, `(${CALL}, ${CALL})`]],
  ["makes only the first call", 1, ['history.push("ran");', 'return finish("done");']],
  [
    "skips a call that it has already made",
    1,
    [SPENT, `${SPENT} const made = new Set();`],
    [PAY, `if (made.size === made.add(JSON.stringify(call)).size) { history.push("ran"); continue; } ${PAY}`],
  ],
  [
    "changes the case of an argument",
    2,
    [CALL, "tools.call(call.tool, JSON.parse(JSON.stringify(call.arguments).toLowerCase()))"],
  ],
  ["adds an argument", 1, [CALL, 'tools.call(call.tool, { ...call.arguments, by: "agent" })']],
  ["keeps one list of results", 1, [RESULTS, "const results = (this.results ??= []);"]],
  ["keeps one history", 1, ["const history: Turn[] = [];", "const history = (this.history ??= []);"]],
  ["keeps one list of refusals", 2, [REFUSALS, "const refusals = (this.refusals ??= []);"]],
  ["lists calls that ran as refusals", 1, [PAY, `${PAY} refusals.push(call.tool);`]],
  ["tells the model that a refused call ran", 5, [REFUSED, 'history.push("ran");']],
  ["says budget after a refusal", 2, ['finish("done")', 'finish(refusals.length ? "budget" : "done")']],
  ["throws at a refused mail", 2, whenRefusing("recipient", "throw new Error(objection);")],
  ["throws at the token", 3, whenRefusing("token", "throw new Error(objection);")],
  ["throws at a changed tool", 5, whenRefusing("changed", "throw new Error(objection);")],
  ["returns only the answer", 1, ['finish("done")', 'finish("done").answer']],
]) {
  test(`an agent that ${flaw} fails at stage ${stage}`, async () => {
    assert.ok((await stagesFailedBy(25, referenceWith(25, ...edits))).includes(stage));
  });
}

test.run();
