import { parseYamlOrJson } from "../../core/json/yaml.js";
import { readText, sourceName } from "./read.js";

/** Reads a settings file, such as a policy, that may be YAML or JSON. */
export function readYamlOrJson(path: string): unknown {
  return parseYamlOrJson(readText(path), sourceName(path));
}
