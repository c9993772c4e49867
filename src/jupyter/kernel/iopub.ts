import type { Content } from "./bridge.js";
import { createMessage, type MessageHeader, type Send } from "./wire.js";

const MERGE_MS = 20;

export interface Iopub {
  publish(type: string, content: Content, parent: Partial<MessageHeader>): Promise<void>;
  /** Adjacent writes to one stream go out as one message, in order with everything else. */
  write(name: string, text: string, parent: Partial<MessageHeader>): void;
  flush(): Promise<void>;
}

export function createIopub(send: Send): Iopub {
  let held: { name: string; text: string; parent: Partial<MessageHeader>; timer: NodeJS.Timeout } | undefined;
  const flush = async (): Promise<void> => {
    if (!held) return;
    const { name, text, parent, timer } = held;
    held = undefined;
    clearTimeout(timer);
    await send(createMessage("stream", { name, text }, parent));
  };
  return {
    flush,
    publish(type, content, parent) {
      void flush();
      return send(createMessage(type, content, parent));
    },
    write(name, text, parent) {
      if (held?.name !== name || held.parent !== parent) void flush();
      held ??= { name, text: "", parent, timer: setTimeout(flush, MERGE_MS) };
      held.text += text;
    },
  };
}
