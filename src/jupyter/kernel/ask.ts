import type { KernelProcess } from "./process.js";
import type { JupyterMessage } from "./wire.js";

/** Sends a shell request, and resolves with the reply once the kernel has also published all that it caused. */
export function ask(
  kernel: KernelProcess,
  message: JupyterMessage,
  onPublished: (message: JupyterMessage) => void = () => {},
): Promise<JupyterMessage> {
  return new Promise((resolve) => {
    let reply: JupyterMessage | undefined;
    let idle = false;
    const stopListening = kernel.onMessage((channel, received) => {
      if (received.parent_header.msg_id !== message.header.msg_id) return;
      if (channel === "shell") reply = received;
      else if (received.header.msg_type === "status") idle = received.content.execution_state === "idle";
      else if (!idle) onPublished(received);
      if (!reply || !idle) return;
      stopListening();
      resolve(reply);
    });
    kernel.send("shell", message);
  });
}
