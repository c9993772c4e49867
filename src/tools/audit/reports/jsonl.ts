import { printableJson } from "../../../core/text/printable.js";
import type { ReportWriter } from "./writer.js";

/** A line for each transcript, as soon as it is audited. */
export function createWriter(): ReportWriter {
  return {
    add: ({ result }) => `${printableJson(result)}\n`,
    addError: (error) => `${printableJson(error)}\n`,
    end: () => [],
  };
}
