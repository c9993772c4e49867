/** What the build compiles from schemas/, by name. A validator is set up when it is first asked for. */
declare module "#validators" {
  const validators: Record<string, (() => import("ajv").ValidateFunction) | undefined>;
  export default validators;
}
