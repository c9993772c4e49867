import type { ErrorObject } from "ajv";
import type { Problem } from "./origin.js";
import { counted, listed, quoted } from "./printable.js";
import { didYouMean, nearest } from "./suggest.js";
import { describeValue, type Path } from "./values.js";

/** The parts of a JSON Schema that messages draw on. */
interface Schema {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  title?: string;
  description?: string;
  properties?: Record<string, Schema>;
  oneOf?: Schema[];
}

const TYPE_NAMES: Record<string, string> = {
  boolean: "true or false",
  string: "a string",
  number: "a number",
  integer: "a whole number",
  array: "a list",
  object: "an object",
  null: "null",
};

/** False for an error that only repeats another, or that comes from one branch of an alternative. */
export function isCause({ keyword, schemaPath, params, data }: ErrorObject): boolean {
  if (keyword === "if" || schemaPath.includes("/anyOf/") || schemaPath.includes("/propertyNames/")) return false;
  return !(keyword === "discriminator" && (data as Record<string, unknown>)[params.tag] === undefined);
}

/** Puts an error from ajv (run with `verbose`) in a reader's words. A schema's `title` names what it expects. */
export function explainSchemaError(error: ErrorObject, document: unknown): Problem {
  const { keyword, params, data } = error;
  const schema = (error.parentSchema ?? {}) as Schema;
  const path = toPath(error.instancePath, document);
  const mustBe = (expected: string): Problem => ({
    path,
    message: `must be ${expected}, but is ${describeValue(data)}`,
  });
  switch (keyword) {
    case "required":
    case "dependencies": {
      const description = schema.properties?.[params.missingProperty]?.description;
      return { path: [...path, params.missingProperty], message: `is missing${description ? `. ${description}` : ""}` };
    }
    case "additionalProperties": {
      const known = Object.keys(schema.properties ?? {}).filter((key) => key !== "$schema");
      const near = nearest(params.additionalProperty, known);
      const advice = near?.close ? `; did you mean "${near.name}"?` : near ? `; the nearest is "${near.name}"` : "";
      return { path: [...path, params.additionalProperty], message: `is not a known key${advice}`, atKey: true };
    }
    case "discriminator": {
      const tags = (schema.oneOf ?? []).map((branch) => branch.properties?.[params.tag]?.const);
      return { path: [...path, params.tag], message: notOneOf(tags, params.tagValue) };
    }
    case "enum":
      return { path, message: notOneOf(params.allowedValues, data) };
    case "const":
      return { path, message: notOneOf([params.allowedValue], data) };
    case "type":
      return mustBe(
        schema.title ??
          listed(
            [params.type].flat().map((type: string) => TYPE_NAMES[type] ?? type),
            "or",
          ),
      );
    case "minLength":
      return mustBe(params.limit === 1 ? "a non-empty string" : `at least ${counted(params.limit, "character")} long`);
    case "minItems":
      return mustBe(`a list of at least ${counted(params.limit, "item")}`);
    case "minimum":
      return mustBe(`at least ${params.limit}`);
    case "maximum":
      return mustBe(`at most ${params.limit}`);
    case "pattern":
      return mustBe(schema.title ?? `text that matches ${params.pattern}`);
    default:
      return schema.title ? mustBe(schema.title) : { path, message: error.message ?? "is not valid" };
  }
}

function notOneOf(allowed: unknown[], found: unknown): string {
  const names = allowed.map((value) => (typeof value === "string" ? quoted(value) : JSON.stringify(value)));
  const words = allowed.filter((value) => typeof value === "string");
  const suggestion = typeof found === "string" && allowed.length > 1 ? didYouMean(found, words) : "";
  return `must be ${listed(names, "or")}, but is ${describeValue(found)}${suggestion}`;
}

/** A JSON pointer cannot tell the index 0 from the key "0"; the document can. */
function toPath(pointer: string, document: unknown): Path {
  let value = document;
  return pointer
    .split("/")
    .slice(1)
    .map((escaped) => {
      const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
      const step = Array.isArray(value) ? Number(key) : key;
      value = (value as Record<string, unknown> | undefined)?.[key];
      return step;
    });
}
