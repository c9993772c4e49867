// Random TypeScript programs, as lists of top-level statements that may be cut into cells anywhere.
import fc from "fast-check";

/** Names that mean something to CommonJS, to the language or to the kernel's own scripts. */
const AWKWARD_NAMES = [
  ...["exports", "require", "module", "__dirname", "__filename", "__proto__", "__private", "constructor", "toString"],
  ...["process", "performance", "URL", "Map", "Promise", "Symbol", "Reflect", "Error", "escape", "global"],
  ...["$cell", "$cell_", "$cellSince", "$kept0", "tsLastExpr", "__tslab__", "__esModule", "get", "of", "größe"],
];

// In a template, a capital declares a name of that kind, and a small letter uses a name that is already declared:
// V a variable, N a number that cannot be assigned, F a function, G a variable that holds a function, C a class,
// L a list and X anything else. A digit tells two of a kind apart. `#` is a number, and `@` an expression.
// What follows `|` is a further statement.
const TEMPLATES = [
  "let %V = @;",
  "var %V = @, %V2 = @;",
  "const %N = @;",
  "let %V: number; | %V = @;",
  "let [%V, %V2] = [@, @];",
  "let [, %V = @, ...%L] = [1, undefined as number|undefined, @, @] as [number, number|undefined, ...number[]];",
  "let { %V, key: { inner: [%V2] } } = { %V: @, key: { inner: [@] } };",
  "var { ['k']: %V, ...%X } = { k: @, other: @ }; | console.log(%X);",
  "const { length: %N } = %l;",
  "const %L = [@, @];",
  "const %X = [@].at(0); if (%X === undefined) throw 0; | %v += %X;",
  "let %X: string|number = ''; | %X = @; | %v -= %X;",
  "const %X = []; | %X.push(@); | console.log(%X);",
  "let %X; | %X = @; | console.log(%X);",
  "for (var %V = 0; %V < 3; %V++) %v += %V;",
  "for (var %X of [@, @]) {} | console.log(%X!);",
  "for (var [%X] of [[@]]) { var %X2 = () => %X; } | %X!++; console.log(%X2!());",
  "var %V = @; | var %V: number; | { var %V = %V + 1; } | if (%v > 5) { var %V = 0; }",
  "{ var %V = @; }",
  "try { throw 1; } catch { var %V = @; }",
  "switch (0) { default: var %V = @; }",
  "%v = @;",
  "%v += @; %v2 %= 7;",
  "console.log(%v++, --%v2);",
  "%v ||= @; %v2 &&= @;",
  "[%v, %v2] = [%v2, %v];",
  "({ %v } = { %v: @ });",
  "({ %v = @ } = {} as { %v?: number });",
  "({ a: [%v], b: %v2 = @ } = { a: [@], b: undefined });",
  "for (%v of [@, @]) console.log(%f());",
  "for ([%v] of [[@]]);",
  "let %X = ''; | for (%X in { a: 1, b: 2 }); | console.log(%X);",
  "(%v as number) = @; %v2!++;",
  "%l.push(@);",
  "function %F(): number { return @; }",
  "function %F() { %v = (%v + @) % 97; return %v; }",
  "const %N = %F(); function %F(): number { return #; }",
  "const %F = (given = %v) => given + @;",
  "function %F(%v = #): number { return %v + 1; }",
  "function %F(): number { const before = () => %v; var %v = #; return before(); }",
  "let %V = @; function %F() { return ++%V; }",
  "let [%V, %V2] = [#, #]; function %F() { return (%V + %V2) / 2; } | %V = @;",
  "let %G = (): number => #;",
  "%g = () => #; console.log(%g);",
  "[%g = function () { return #; }] = [] as [(() => number)?]; console.log(%g.name);",
  "function %X(this: unknown, ..._: unknown[]) { return typeof this; } | console.log(%X(), (%X)(), %X?.(), %X``);",
  "function %X(n: number): number; function %X(n: string): string; function %X(n: unknown) { return n; } | %v = %X(#);",
  "function* %X() { while (true) yield %v++; } const %X2 = %X(); | console.log(%X2.next()); | console.log(%X2.next());",
  "class %C { size = @; #hidden = #; read() { return this.#hidden + %v; } }",
  "const %C = class { private p = @; protected q = #; size = #; read() { return this.p + this.q; } };",
  "class %C extends %c { static made = %v++; read() { return super.read() + @; } }",
  "const %C = (() => { class Local { constructor(private p = #, public size = #) {} read() { return this.p; } } return Local; })();",
  "console.log(new %c(), %c.name, new %c() instanceof %c2);",
  "enum %X { A = #, B } | console.log(%X.B); | console.log(%X, %X[%X.A]);",
  "const enum %X { A = # } | %v = %X.A; | %v2 += %X.A;",
  "namespace %X { export let n = #; export const up = () => ++n; } | %X.n = @; | %X.up(); | console.log(%X.n);",
  "namespace %X { export const n = #; } | import %N = %X.n;",
  "const %X = (() => { interface Local { n: number; next?: Local } return { n: # } as Local; })(); | %v = %X.n;",
  "interface %X { n: number } | const %X: %X = { n: @ }; | console.log((%X satisfies %X).n);",
  "import { basename as %X } from 'node:path'; | console.log(%X('a/b'));",
  "import * as %X from 'node:path'; | console.log(%X.extname('a.b'));",
  "import %X from 'node:path'; | console.log(%X.extname('a.b'));",
  "const { extname: %X } = await import('node:path'); | console.log(%X('a.b'));",
  "export let %V = @;",
  "{ let %v = #; console.log(%v); }",
  "try { throw #; } catch (%v) { console.log(%v); }",
  "%v: for (;;) break %v;",
  "console.log({ %v, %n: 1, %f() {} }, typeof %v, (function %g() { return %g.name; })());",
  "console.log(((%v: number) => ({ %v }))(#), (class %c { static self = %c.name }).self);",
  "%v = await (async () => @)();",
  "for await (%v of [@, @]) console.log(%f());",
  "{ const a = (async () => { for await (const _ of [1]) %v *= 2; try { await 0; } finally { %v *= 3; } })(); " +
    "await (async () => {})().then(() => %v++).then(() => %v++).then(() => %v++).then(() => %v++); await a; }",
];

const EXPRESSIONS = ["#", "%v", "%n", "%f()", "%g()", "%l.length", "new %c().read()", "(%v + %n) % 13"];
const OPENING =
  "let %V = #; const %N = #, %L = [#], %F = () => #; let %G = () => #; class %C { size = 1; read() { return #; } }";

/** Uses every template once, in an order that the seed decides, and prints every variable as it goes. */
export function generateProgram(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_000 });
  const below = (limit) => numbers.pop() % limit;
  const pick = (items) => items[below(items.length)];
  const draw = (items) => items.splice(below(items.length), 1)[0];
  const awkward = [...AWKWARD_NAMES];
  const declared = { v: [], n: [], f: [], g: [], c: [], l: [], x: [] };
  let count = 0;

  function fill(template) {
    const names = {};
    const fresh = [];
    const name = (slot) => {
      const kind = slot[1].toLowerCase();
      if (slot[1] === kind) return pick(declared[kind]);
      const made = (below(3) === 0 && draw(awkward)) || `${kind}${++count}`;
      fresh.push([kind, made]);
      return made;
    };
    const text = template
      .replace(/(?<!\.)#(?!\w)/g, () => String(below(9) + 1))
      .replace(/%[A-Za-z]\d?/g, (slot) => (names[slot] ??= name(slot)))
      .replace(/@/g, () => `(${fill(pick(EXPRESSIONS))})`);
    for (const [kind, made] of fresh) declared[kind].push(made);
    return text;
  }

  const statements = [fill(OPENING)];
  const printAll = () =>
    `console.log([${[...declared.v, ...declared.n]}].join(), [${declared.f.map((f) => `${f}()`)}].join());`;
  for (const unused = [...TEMPLATES]; unused.length > 0; ) {
    statements.push(...fill(draw(unused)).split(" | "));
    if (below(4) === 0) statements.push(printAll());
  }
  statements.push(printAll());

  const cells = [""];
  for (const statement of statements) cells.push(`${below(2) === 0 ? cells.pop() : ""}${statement}\n`);
  return cells;
}
