import { isRecord } from "../../../json/values.js";
import { type Fields, fieldsOf, setOf } from "../../../transcripts/fields.js";
import type { LogFormat } from "../../../transcripts/format.js";
import { CodexReader } from "./reader.js";

const RECORDS = setOf("session_meta turn_context response_item event_msg compacted");

/** The rollout files under `~/.codex/sessions`. */
export const codex: LogFormat = {
  name: "codex",

  owns: (record) => (RECORDS.has(record.type) && isRecord(record.payload)) || isEarlyHeader(record),

  open(finish) {
    let rollout = new CodexReader();
    const ids = new Set<unknown>();
    return {
      read(record, admit) {
        const meta = isEarlyHeader(record) ? record : record.type === "session_meta" && fieldsOf(record.payload);
        if (!meta) return admit(rollout.builder) ? rollout.read(record) : undefined;
        // A fork or a subagent names its parent, and then repeats the parent's header and history.
        const parents = [meta.forked_from_id, meta.parent_thread_id].filter(Boolean);
        if (ids.size > 0 && !ids.has(meta.id) && parents.length === 0) {
          finish(rollout.end());
          rollout = new CodexReader();
          ids.clear();
        }
        for (const id of [meta.id, ...parents]) ids.add(id);
        rollout.readHeader(meta);
      },
      end: () => finish(rollout.end()),
    };
  },
};

/** The first rollouts had no envelope: a header, and then bare items. */
function isEarlyHeader(record: Fields): boolean {
  return "instructions" in record && "timestamp" in record && Object.keys(record).every((key) => EARLY_KEYS.has(key));
}

const EARLY_KEYS = setOf("id timestamp instructions git cwd");
