/** One output in several forms, by media type. A front end shows the richest that it knows. */
export type MimeBundle = { "text/plain": string } & Record<string, string>;

/** Shows rich output in a notebook, through the function that the kernel provides, and plain text anywhere else. */
export function display(bundle: MimeBundle): void {
  const send = (globalThis as Record<symbol, unknown>)[Symbol.for("boundary-lab.display")];
  if (typeof send === "function") send(bundle);
  else console.log(bundle["text/plain"]);
}

export function inNotebook(): boolean {
  return Symbol.for("boundary-lab.display") in globalThis;
}
