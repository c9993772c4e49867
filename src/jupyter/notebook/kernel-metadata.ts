import { createRequire } from "node:module";
import { KERNEL_NAME, KERNEL_SPEC, LANGUAGE_INFO } from "../kernel/spec.js";

const requireFromTslab = createRequire(createRequire(import.meta.url).resolve("tslab"));

/** What JupyterLab writes into a notebook when its kernel starts. One that says it already is not changed by opening. */
export const KERNEL_METADATA = {
  kernelspec: { name: KERNEL_NAME, display_name: KERNEL_SPEC.display_name, language: KERNEL_SPEC.language },
  language_info: { ...LANGUAGE_INFO, version: requireFromTslab("@tslab/typescript-for-tslab/package.json").version },
};
