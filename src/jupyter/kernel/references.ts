// Finds what each name in a cell's JavaScript refers to, and sends those that other cells share to their one home.
import type TypeScript from "@tslab/typescript-for-tslab";
import { around, before, type Edit, resolveValue, topLevelSymbols } from "./syntax.js";
import { ts } from "./tslab.js";

/** A member of `CellContext`. */
type Home = "shared" | "imported";

export interface References {
  /** The names that the cell declares at its top level, less its imports. */
  declared: string[];
  redirect(node: TypeScript.Node): Edit[];
}

/** `context` is the name by which the cell knows its `CellContext`. */
export function findReferences(file: TypeScript.SourceFile, earlier: ReadonlySet<string>, context: string): References {
  const checker = checkerFor(file);
  const own = new Set(topLevelSymbols(file).values());

  function homeOf(name: TypeScript.Identifier): Home | undefined {
    const symbol = resolveValue(checker, name.text, name);
    if (!symbol) return earlier.has(name.text) ? "shared" : undefined;
    if (!own.has(symbol)) return undefined;
    if (isImport(symbol)) return "imported";
    // A function outlives its cell, and must follow a variable that a later cell declares again.
    return isVariable(symbol) && ts.findAncestor(name, runsLater) ? "shared" : undefined;
  }

  return {
    declared: [...own].filter((symbol) => !isImport(symbol)).map(({ name }) => name),
    redirect(node) {
      if (!ts.isIdentifier(node) || !isReference(node)) return [];
      const home = homeOf(node);
      return home ? asProperty(node, `${context}.${home}.`) : [];
    },
  };
}

function checkerFor(file: TypeScript.SourceFile): TypeScript.TypeChecker {
  const options = { noLib: true, noResolve: true, types: [], target: ts.ScriptTarget.ES2022 };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file, resolveModuleNameLiterals: unresolved };
  return ts.createProgram([file.fileName], options, host).getTypeChecker();
}

const unresolved = (names: readonly unknown[]): TypeScript.ResolvedModuleWithFailedLookupLocations[] =>
  names.map(() => ({ resolvedModule: undefined }));

const isImport = ({ flags }: TypeScript.Symbol): boolean => Boolean(flags & ts.SymbolFlags.Alias);

const runsLater = (node: TypeScript.Node): boolean => ts.isFunctionLike(node) || ts.isPropertyDeclaration(node);

function isVariable({ flags, valueDeclaration }: TypeScript.Symbol): boolean {
  const isConstant = valueDeclaration && ts.getCombinedNodeFlags(valueDeclaration) & ts.NodeFlags.Const;
  return Boolean(flags & ts.SymbolFlags.Variable) && !isConstant;
}

function isReference(name: TypeScript.Identifier): boolean {
  const { parent } = name;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  return !["name", "propertyName", "label"].some((role) => Reflect.get(parent, role) === name);
}

/** Makes `name` a property, without the three ways in which a property differs from a variable. */
function asProperty(name: TypeScript.Identifier, prefix: string): Edit[] {
  const { parent, text } = name;
  // A call must not get the home as its `this`.
  if (isCalled(name)) return around(name, `(0, ${prefix}`, ")");
  // Written plainly, this key would set the prototype.
  const key = text === "__proto__" ? `["${text}"]` : text;
  // A function takes its name from a variable or a key, but not from a property that it is assigned to.
  const value = valueAssignedTo(name);
  const naming = value && isAnonymous(value) ? around(value, `{ ${key}: `, ` }.${text}`) : [];
  const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === name;
  return [...before(name, isShorthand ? `${key}: ${prefix}` : prefix), ...naming];
}

function isCalled(node: TypeScript.Node): boolean {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent)) return isCalled(parent);
  if (ts.isCallExpression(parent)) return parent.expression === node;
  return ts.isTaggedTemplateExpression(parent) && parent.tag === node;
}

function valueAssignedTo(name: TypeScript.Identifier): TypeScript.Expression | undefined {
  const { parent } = name;
  if (ts.isShorthandPropertyAssignment(parent)) return parent.objectAssignmentInitializer;
  const assigns = ts.isBinaryExpression(parent) && /^(\?\?|\|\||&&)?=$/.test(parent.operatorToken.getText());
  return assigns && parent.left === name ? parent.right : undefined;
}

function isAnonymous(value: TypeScript.Expression): boolean {
  if (ts.isParenthesizedExpression(value)) return isAnonymous(value.expression);
  return (ts.isArrowFunction(value) || ts.isFunctionExpression(value) || ts.isClassExpression(value)) && !value.name;
}
