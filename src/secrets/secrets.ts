import { isRecord } from "../input/values.js";
import type { Policy } from "../monitor/policy.js";
import { createSecretFinder, type SecretFinder } from "./declared.js";
import { createMask, MASK, namesSecret } from "./shapes.js";

/** A shorter line of a key file, such as `}`, would turn up in ordinary text. */
const SHORTEST_LINE = 16;

const maskShapes = createMask();

/** The values of the variables that a policy names, as they are now. */
export class Secrets {
  readonly find: SecretFinder["find"];
  readonly #finders: SecretFinder[];

  constructor(policy: Policy) {
    const named = policy.secrets.env.map((name) => [name, process.env[name] ?? ""] as const);
    const whole = createSecretFinder(Object.fromEntries(named));
    this.find = whole.find;
    // A server's stderr is masked a line at a time, so a secret of several lines is also sought line by line.
    const lineFinders = named.flatMap(([name, value]) => {
      const lines = value.trim().split("\n");
      const sought = lines.length > 1 ? lines.filter((line) => line.trim().length >= SHORTEST_LINE) : [];
      return sought.map((line) => createSecretFinder({ [name]: line }));
    });
    this.#finders = [whole, ...lineFinders];
  }

  /** The text without these secrets, and without anything in the shape of a well-known credential. */
  mask(text: string): string {
    const masked = maskShapes(this.maskNamed(text));
    // Not an equal copy, which the log's monitor would keep beside the original.
    return masked === text ? text : masked;
  }

  maskNamed(text: string): string {
    return this.#finders.reduce((rest, finder) => finder.mask(rest), text);
  }

  /** JSON data with its keys and values masked. It is the very same object when nothing had to change. */
  maskData<Data>(data: Data): Data {
    return mapScalars(data, (value, key) => {
      if (namesSecret(key)) return MASK;
      if (typeof value === "string") return this.mask(value);
      const text = this.maskNamed(String(value));
      // A reader of logs takes a whole number too long for a double as its digits, so that is a change too.
      return text === String(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : text;
    }) as Data;
  }

  /** For what a person is to approve: text could hide behind the shape of a credential, so shapes are left alone. */
  maskNamedIn<Data>(data: Data): Data {
    return mapScalars(data, (value) => (typeof value === "string" ? this.maskNamed(value) : value)) as Data;
  }
}

/** Changes each string, number and key, and copies only what holds a change. */
function mapScalars(value: unknown, change: (value: string | number, key: string) => unknown, key = ""): unknown {
  if (typeof value === "string" || typeof value === "number") return change(value, key);
  if (Array.isArray(value)) {
    const items = value.map((item) => mapScalars(item, change));
    return items.every((item, at) => item === value[at]) ? value : items;
  }
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).map(
    ([name, field]) => [String(change(name, "")), mapScalars(field, change, name)] as const,
  );
  const same = fields.every(([name, field]) => Object.hasOwn(value, name) && value[name] === field);
  return same ? value : Object.fromEntries(fields);
}

/** This process's environment, less the secrets that the policy does not pass on. */
export function environmentFor(policy: Policy): NodeJS.ProcessEnv {
  const { secrets } = policy;
  const fold = (name: string): string => (process.platform === "win32" ? name.toUpperCase() : name);
  const withheld = new Set(secrets.env.filter((name) => !secrets.pass.includes(name)).map(fold));
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.has(fold(name))));
}
