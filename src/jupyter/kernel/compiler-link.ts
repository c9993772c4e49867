import type { MessagePort } from "node:worker_threads";
import {
  type Compilation,
  type CompiledCell,
  type Content,
  EMPTY_SCOPE,
  type Scope,
  type ToCompiler,
} from "./bridge.js";

/** An earlier cell may write the file that such a cell imports, so it cannot be compiled before its turn. */
const DEPENDS_ON_FILES = /@module|\b(from|import)\s*\(?\s*["'`]\./;

/** The compiler thread, as the protocol thread sees it. */
export interface CompilerLink {
  /** Answers a shell request that runs no code. */
  ask(type: string, content: Content): Promise<Content>;
  /** Starts on a cell as soon as it is queued. Call the result when its turn comes. */
  prepare(code: string, isNext: boolean): () => Promise<Compilation>;
  /** Lets later cells use this cell's names. */
  commit(cell: CompiledCell): void;
}

export function linkToCompiler(port: MessagePort): CompilerLink {
  const waiting: ((answer: never) => void)[] = [];
  port.on("message", (answer) => waiting.shift()?.(answer as never));
  const call = <Answer>(request: ToCompiler): Promise<Answer> =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port.postMessage(request);
    });
  const compile = (scope: Scope, code: string): Promise<Compilation> =>
    call({ type: "execute_request", content: { code }, scope });

  let scope = EMPTY_SCOPE;
  /** What `scope` will be if all the queued cells succeed; undefined when that cannot be foreseen. */
  let foreseen: Promise<Scope | undefined> = Promise.resolve(scope);

  return {
    ask: (type, content) => call({ type, content, scope }),
    prepare(code, isNext) {
      const assumed = isNext ? Promise.resolve(scope) : foreseen;
      const early = assumed.then((given) =>
        given === undefined || DEPENDS_ON_FILES.test(code) ? undefined : compile(given, code),
      );
      foreseen = early.then((compilation) => compilation?.cell?.scope);
      return async () => {
        const compilation = await early;
        return compilation?.cell && (await assumed) === scope ? compilation : compile(scope, code);
      };
    },
    commit(cell) {
      scope = cell.scope;
    },
  };
}
