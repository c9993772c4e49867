import { type Effect, newEffect } from "../effect.js";
import { fromWindows, join, LONGEST_PATH, resolve } from "../paths.js";
import { type Arg, doubted, GAP, isExact } from "./arg.js";
import type { Touch } from "./disk.js";
import { either } from "./flow.js";
import type { Scope, Session } from "./session.js";
import { changed, type Flow, type Folders, initialState, type State, UNKNOWN_FOLDER } from "./state.js";
import { cannotResolve, touch } from "./touch.js";

/** Says what one program does, by calling the methods of `call`. */
export type Program = (call: Call) => void;
export type Programs = Readonly<Record<string, Program>>;

/** A variable whose value is never known. Nobody wrote it, so no explanation may name it. */
const STAND_IN = "$_";
const WHOLLY: Touch = {};
const NAMES_ONLY: Touch = { namesOnly: true };

/** One run of one program: its arguments, and the words in which a table says what it does. */
export class Call implements Scope {
  /** The word that names the program. A command may have none, and only assign or redirect. */
  word: Arg | undefined;
  /** The program, and its subcommand once that is known. */
  name = "";
  /** What it prints, where that is known. */
  output: Arg | undefined;
  /** Set by a builtin after which success and failure lead to different states. */
  flow: Flow | undefined;

  constructor(
    readonly session: Session,
    public state: State,
    public stdin: Arg | undefined,
    public args: readonly Arg[],
  ) {}

  read(path: Arg, how: Touch = WHOLLY): void {
    if (path.text !== "-" || path.guessed) touch(this, "read", path, how);
  }

  /** Looks at names or sizes, and not at contents. */
  list(path: Arg): void {
    touch(this, "read", path, NAMES_ONLY);
  }

  write(path: Arg, how: Touch = WHOLLY): void {
    touch(this, "write", path, how);
  }

  delete(path: Arg, how: Touch = WHOLLY): void {
    this.session.hasDeleted = true;
    touch(this, "delete", path, how);
  }

  /** An effect that has no path. */
  does(kind: "run" | "install" | "push" | "network" | "elevate" | "download-and-execute"): void {
    this.session.effects.push(newEffect(kind, this.name));
    if (kind === "network") this.session.downloads++;
  }

  /** Completes a sentence that starts with the program's name. */
  unknown(what: string): void {
    this.session.unknown(`${this.name} ${what}`);
  }

  unresolved(arg: Arg): void {
    this.session.unknown(cannotResolve(arg));
  }

  /** Runs the code in a file, and returns the effects that say so. */
  runFile(path: Arg): Effect[] {
    const { session } = this;
    const first = session.effects.length;
    touch(this, "run", path, WHOLLY);
    const runs = session.effects.slice(first).filter(({ kind }) => kind === "run");
    for (const effect of runs) effect.program = this.name;
    if (path.downloaded || runs.some((effect) => session.isDownloaded(effect))) this.does("download-and-execute");
    return runs;
  }

  /** Runs another program, as a wrapper does. */
  run(words: readonly Arg[], stdin: Arg | undefined = this.stdin): Call {
    const inner = new Call(this.session, this.state, stdin, words.slice(1));
    inner.word = words[0];
    if (words.length > 0 && this.session.spend(words.length / 16) && this.session.enter()) {
      this.session.interpreter.program(inner);
      this.session.leave();
    }
    this.output = inner.output;
    return inner;
  }

  /** Runs shell code in this same shell. */
  evaluate(code: Arg, state: State = this.state): Flow {
    const { session, stdin } = this;
    if (code.downloaded) this.does("download-and-execute");
    else if (!isExact(code)) this.unresolved(code);
    if (code.text === GAP || !session.spend(code.text.length / 128)) return either(state);
    if (code.unsure === undefined) return session.interpreter.line(code.text, { session, state, stdin });

    // Whatever fills a gap, the code around it is worth judging.
    const first = session.effects.length;
    const flow = session.interpreter.line(code.text.replaceAll(GAP, STAND_IN), { session, state, stdin });
    for (const effect of session.effects.slice(first)) {
      if (effect.unresolved?.includes(STAND_IN)) effect.unresolved = cannotResolve(code);
    }
    return flow;
  }

  /** Runs shell code in a new shell, which may or may not inherit each variable. */
  shell(code: Arg, parameters?: readonly Arg[]): void {
    const variables = new Map<string, readonly Arg[]>();
    for (const [name, values] of this.state.variables) {
      if (name !== "@")
        variables.set(
          name,
          values.map((value) => doubted(value, `$${name}`)),
        );
    }
    if (parameters?.length) variables.set("0", parameters.slice(0, 1)).set("@", parameters.slice(1));
    this.evaluate(code, changed(initialState(this.state.cwds), { likely: this.state.likely, variables }));
  }

  /** The folders that a path names. */
  foldersAt(path: Arg, followsLinks: boolean): Folders {
    const isTooLong = (cwd: string | undefined): boolean => (cwd?.length ?? 0) + path.text.length > LONGEST_PATH;
    if (!isExact(path) || this.state.cwds.some(isTooLong)) return UNKNOWN_FOLDER;
    const { disk, windows } = this.session.place;
    const text = windows ? fromWindows(path.text) : path.text;
    const from = text.startsWith("/") ? ["/"] : this.state.cwds;
    return from.map((cwd) => cwd && (disk && followsLinks ? disk.realPath(join(cwd, text)) : resolve(cwd, text)));
  }

  /** The same call from another folder, as with `git -C`. The shell itself stays where it is. */
  within(folder: Arg | undefined): Call {
    if (!folder) return this;
    const moved = new Call(
      this.session,
      changed(this.state, { cwds: this.foldersAt(folder, true) }),
      this.stdin,
      this.args,
    );
    moved.name = this.name;
    return moved;
  }

  /** Goes on as a subcommand with its own arguments. */
  subcommand(name: string, args: readonly Arg[]): Call {
    const inner = new Call(this.session, this.state, this.stdin, args);
    inner.name = `${this.name} ${name}`;
    return inner;
  }
}
