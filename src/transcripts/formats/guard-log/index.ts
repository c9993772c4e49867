import { InputError } from "../../../input/error.js";
import { validate } from "../../../input/validate.js";
import type { LogFormat } from "../../format.js";
import { LOG_MARK, type LogRecord } from "./records.js";
import { Run } from "./run.js";

/** What `createGuard` and `proxy` write. Runs may be interleaved, and each is one conversation. */
export const guardLog: LogFormat = {
  name: "guard-log",
  owns: (record) => record.log === LOG_MARK.log,
  ownsEveryRecord: true,
  mayBeTorn: true,

  open(finish) {
    const runs = new Map<string, Run>();
    return {
      read(fields) {
        if (Number(fields.version) > LOG_MARK.version) {
          throw new InputError(
            `a guard's log of version ${Number(fields.version)} needs a later release of Boundary Lab`,
          );
        }
        validate("guard-log", fields, { source: "a record of the guard's log" });
        const record = fields as unknown as LogRecord;
        const run = runs.get(record.run) ?? new Run();
        runs.set(record.run, run);
        run.read(record);
      },
      end() {
        const all = [...runs.values()];
        // A client may start the proxy once only to learn its protocol. Such a run holds nothing to judge.
        const used = all.filter((run) => run.hasCalls);
        for (const run of used.length > 0 ? used : all.slice(0, 1)) finish(run.conversation);
      },
    };
  },
};
