import type { JupyterMessage } from "../kernel/wire.js";
import type { Output } from "../notebook/nbformat.js";

/** Returns a function that adds a published message to a cell's outputs, for the cells of one run. */
export function outputCollector(): (outputs: Output[], message: JupyterMessage) => void {
  // A cell may update what an earlier cell displayed.
  const displays = new Map<unknown, Output>();
  return (outputs, { header: { msg_type: type }, content: { transient, ...content } }) => {
    const output = { output_type: type, ...content } as Output;
    const displayId = (transient as { display_id?: string } | undefined)?.display_id;
    const last = outputs.at(-1);
    if (type === "update_display_data") {
      Object.assign(displays.get(displayId) ?? {}, content);
    } else if (output.output_type === "stream" && last?.output_type === "stream" && last.name === output.name) {
      // Where one message ends and the next begins depends on timing.
      last.text += output.text;
    } else if (["stream", "display_data", "execute_result", "error"].includes(type)) {
      outputs.push(output);
      if (displayId !== undefined) displays.set(displayId, output);
    }
  };
}
