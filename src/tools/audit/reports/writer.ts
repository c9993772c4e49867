import type { Audited } from "../replay.js";
import type { AuditError } from "../result.js";

/** One output format. Each method gives the text that can be written at that point. */
export interface ReportWriter {
  add(audited: Audited): string;
  addError(error: AuditError): string;
  end(): Iterable<string> | Promise<Iterable<string>>;
}
