import { type Effect, newEffect } from "../effect.js";
import { appended, NONE, sliceFrom } from "../lists.js";
import { fromWindows, isAbsolute, join, LONGEST_PATH, resolve } from "../paths.js";
import { type Arg, doubted, GAP, isExact } from "./arg.js";
import { type Bindings, rebound } from "./bindings.js";
import { either } from "./flow.js";
import { type Change, GUESSED, NAMES_ONLY, type Touch, touching, WHOLLY } from "./manner.js";
import type { Scope, Session } from "./session.js";
import { changed, type Flow, type Folders, initialState, type State, UNKNOWN_FOLDER } from "./state.js";
import { cannotResolve, touch } from "./touch.js";

/** Says what one program does, by calling the methods of `call`. */
export type Program = (call: Call) => void;
export type Programs = Readonly<Record<string, Program>>;

/** A variable whose value is never known. Nobody wrote it, so no explanation may name it. */
const STAND_IN = "$_";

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

  read(path: Arg, how?: Partial<Touch>): void {
    if (path.text !== "-" || path.guessed) touch(this, "read", path, how ? touching(how) : WHOLLY);
  }

  /** A guess, which can forbid the line and need not be allowed. */
  mayRead(path: Arg): void {
    if (path.text !== "-" || path.guessed) touch(this, "read", path, GUESSED);
  }

  /** Looks at names or sizes, and not at contents. */
  list(path: Arg): void {
    touch(this, "read", path, NAMES_ONLY);
  }

  write(path: Arg, how?: Change): void {
    touch(this, "write", path, how ? touching(how) : WHOLLY);
  }

  delete(path: Arg, how?: Change): void {
    this.session.hasDeleted = true;
    touch(this, "delete", path, how ? touching(how) : WHOLLY);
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
  runFile(path: Arg): readonly Effect[] {
    const { session } = this;
    const first = session.effects.length;
    touch(this, "run", path, WHOLLY);
    let runs: Effect[] = NONE;
    let { downloaded } = path;
    for (let index = first; index < session.effects.length; index++) {
      const effect = session.effects[index] as Effect;
      if (effect.kind !== "run") continue;
      effect.program = this.name;
      downloaded ||= session.isDownloaded(effect);
      runs = appended(runs, effect);
    }
    if (downloaded) this.does("download-and-execute");
    return runs;
  }

  /** Runs another program, as a wrapper does. */
  run(words: readonly Arg[], stdin: Arg | undefined = this.stdin): Call {
    const inner = new Call(this.session, this.state, stdin, sliceFrom(words, 1));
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
    let variables: Bindings = this.state.variables
      .filter(({ name }) => name !== "@")
      .map(({ name, values }) => ({ name, values: values.map((value) => doubted(value, `$${name}`)) }));
    if (parameters?.length)
      variables = rebound(rebound(variables, "0", parameters.slice(0, 1)), "@", parameters.slice(1));
    this.evaluate(code, changed(initialState(this.state.cwds), { likely: this.state.likely, variables }));
  }

  /** The folders that a path names. */
  foldersAt(path: Arg, followsLinks: boolean): Folders {
    if (!isExact(path)) return UNKNOWN_FOLDER;
    for (const cwd of this.state.cwds) if ((cwd?.length ?? 0) + path.text.length > LONGEST_PATH) return UNKNOWN_FOLDER;
    const { disk, windows } = this.session.place;
    const text = windows ? fromWindows(path.text) : path.text;
    const starts = isAbsolute(text) ? ["/"] : this.state.cwds;
    return starts.map((cwd) => cwd && (disk && followsLinks ? disk.realPath(join(cwd, text)) : resolve(cwd, text)));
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
