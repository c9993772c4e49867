import type { Content } from "./bridge.js";
import { createMessage, type MessageHeader, type Send } from "./wire.js";

const MERGE_MS = 20;

export interface Iopub {
  publish(type: string, content: Content, parent: Partial<MessageHeader>): Promise<void>;
  /** Adjacent writes to one stream go out as one message, in order with everything else. */
  write(name: string, text: string, parent: Partial<MessageHeader>): void;
}

export function createIopub(send: Send): Iopub {
  let held: { name: string; text: string; parent: Partial<MessageHeader>; timer: NodeJS.Timeout } | undefined;
  const flush = (): void => {
    if (!held) return;
    clearTimeout(held.timer);
    void send(createMessage("stream", { name: held.name, text: held.text }, held.parent));
    held = undefined;
  };
  return {
    publish(type, content, parent) {
      flush();
      return send(createMessage(type, content, parent));
    },
    write(name, text, parent) {
      if (held?.name !== name || held.parent !== parent) flush();
      held ??= { name, text: "", parent, timer: setTimeout(flush, MERGE_MS) };
      held.text += text;
    },
  };
}
