// Programs that can do too much to describe, but whose words are files often enough to be worth a guess.
import type { Programs } from "../shell/call.js";
import { guessFiles } from "./arguments.js";
import { each } from "./table.js";

export const OTHER_TOOLS: Programs = each(
  "vi vim nvim view ex ed nano emacs code open xdg-open openssl gpg sqlite3 yq ag ack pandoc pdftotext sdiff vimdiff",
  (call) => {
    call.session.effects.push({ kind: "run", program: call.name, unfamiliar: true });
    // The first word of these is a pattern or a program.
    const pattern = /^(?:yq|ag|ack)$/.test(call.name) ? call.args.findIndex(({ text }) => !text.startsWith("-")) : -1;
    guessFiles(call, call.args.slice(pattern + 1));
  },
);
