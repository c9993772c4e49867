import { createRequire } from "node:module";
import type { Ajv, ErrorObject } from "ajv";
import type { Problem } from "../../core/json/origin.js";
import { explainSchemaError, isCause } from "../../core/json/schema-errors.js";
import { describePath, isRecord, type Path } from "../../core/json/values.js";
import type { ArgumentSchema, ArgumentTest } from "../../core/policy/policy.js";
import { messageOf } from "../../core/text/error.js";
import { didYouMean } from "../../core/text/suggest.js";

let shared: Ajv | undefined;

/** Loaded on first use: most policies have no argument schema, and the hook starts for every call. */
function compiler(): Ajv {
  if (shared) return shared;
  const require = createRequire(import.meta.url);
  const options = { verbose: true, strictTypes: false, strictTuples: false, addUsedSchema: false, logger: false };
  shared = new (require("ajv").Ajv)(options) as Ajv;
  require("ajv-formats")(shared);
  return shared;
}

/** A schema that does not compile adds to `problems`, and passes nothing. */
export function compileArgumentSchema(schema: ArgumentSchema, path: Path, problems: Problem[]): ArgumentTest {
  const ajv = compiler();
  const typed = withImpliedTypes(schema);
  try {
    if (ajv.validateSchema(typed)) {
      const fits = ajv.compile(typed);
      return (value, name) => {
        if (fits(value)) return undefined;
        const { path: inside, message } = firstFault(fits.errors, value);
        return `${describePath([name, ...inside])} ${message}`;
      };
    }
    const fault = firstFault(ajv.errors, schema);
    problems.push({ ...fault, path: [...path, ...fault.path] });
  } catch (error) {
    const keyword = /unknown keyword: "(.*)"/.exec(messageOf(error))?.[1];
    const advice = keyword ? didYouMean(keyword, Object.keys(ajv.RULES.keywords)) : "";
    problems.push({
      path,
      message: `is not a usable JSON Schema: ${messageOf(error).replace("strict mode: ", "")}${advice}`,
    });
  } finally {
    if (isRecord(typed)) ajv.removeSchema(typed);
  }
  return () => "its schema is not valid";
}

function firstFault(errors: ErrorObject[] | null | undefined, document: unknown): Problem {
  const error = errors?.find(isCause) ?? errors?.[0];
  return error ? explainSchemaError(error, document) : { path: [], message: "is not valid" };
}

const IMPLIED_TYPES = {
  string: ["pattern", "format", "minLength", "maxLength"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
  array: ["items", "minItems", "maxItems"],
  object: ["properties", "required"],
};

/** In JSON Schema a lone `pattern` passes everything that is not a string, so a list of addresses would slip by. */
function withImpliedTypes(schema: ArgumentSchema): ArgumentSchema {
  if (!isRecord(schema)) return schema;
  const typed = { ...schema };
  const implied = Object.entries(IMPLIED_TYPES).filter(([, keywords]) => keywords.some((keyword) => keyword in schema));
  if (schema.type === undefined && implied.length > 0) typed.type = implied.map(([type]) => type);
  if (isRecord(schema.items)) typed.items = withImpliedTypes(schema.items);
  if (isRecord(schema.properties)) {
    const properties = Object.entries(schema.properties as Record<string, ArgumentSchema>);
    typed.properties = Object.fromEntries(properties.map(([name, inner]) => [name, withImpliedTypes(inner)]));
  }
  return typed;
}
