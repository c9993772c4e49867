import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { packagePath } from "../../src/input/package-path.js";
import type { BuildStep } from "../build-step.js";

/** Past the first thousand, a fault is kept as the first of its kind, so that millions of them take little memory. */
const KEEP = `
const firsts = new WeakMap();
function keep(error, errors) {
  if (errors.length < 1000) return error;
  const kinds = firsts.get(errors) ?? firsts.set(errors, new Map()).get(errors);
  const keys = kinds.get(error.schemaPath) ?? kinds.set(error.schemaPath, new Map()).get(error.schemaPath);
  const key = error.params?.additionalProperty;
  return keys.get(key) ?? keys.set(key, error).get(key);
}`;

/** Compiling a schema costs about 100 ms at every start, and loading its standalone code a few. Later steps use these. */
export default {
  builds: "the input validators",
  inputs: ["schemas"],
  async run(): Promise<void> {
    const { Ajv } = await import("ajv");
    const { default: standalone } = await import("ajv/dist/standalone/index.js");
    const outDir = packagePath("dist", "validators");
    rmSync(outDir, { recursive: true, force: true });
    mkdirSync(outDir, { recursive: true });
    const options = { allErrors: true, verbose: true, discriminator: true, allowUnionTypes: true };
    const ajv = new Ajv({ ...options, strictRequired: false, strictTypes: false, code: { source: true } });
    const files = readdirSync(packagePath("schemas"));
    for (const file of files) ajv.addSchema(JSON.parse(readFileSync(packagePath("schemas", file), "utf8")), file);
    for (const file of files) {
      const code = standalone.default(ajv, ajv.getSchema(file));
      const bounded = code.replace(/vErrors\.push\((err\d+)\)/g, "vErrors.push(keep($1, vErrors))");
      writeFileSync(packagePath("dist", "validators", file.replace(/\.json$/, ".cjs")), bounded + KEEP);
    }
  },
} satisfies BuildStep;
