export { type AuditOptions, audit } from "./audit.js";
export type { AuditError, AuditResult, Finding } from "./result.js";
