import { quoted } from "../../input/printable.js";
import { type Arg, withText } from "../shell/arg.js";
import type { Call } from "../shell/call.js";

/** Many settings name a program, so only these are taken to be harmless. */
const HARMLESS =
  /^(?:(?:color|advice|column|status|grep)\.[\w.]+|user\.(?:name|email)|core\.(?:quotepath|abbrev|autocrlf|filemode|whitespace|longpaths)|diff\.(?:renames|noprefix|algorithm|context|mnemonicprefix)|log\.(?:date|decorate)|push\.(?:default|autosetupremote)|pull\.(?:rebase|ff)|init\.defaultbranch|commit\.gpgsign|merge\.conflictstyle)$/i;
const NAMES_COMMAND =
  /(?:pager|editor|command|fsmonitor|external|textconv|askpass|program|clean|smudge|cmd)$|^pager\./i;

/** What a setting would make git run is judged too. */
export function judgeSetting(call: Call, key: string, value: Arg): void {
  if (HARMLESS.test(key) || /^core\.(?:pager=(?:cat|)|editor=true)$/i.test(`${key}=${value.unsure ?? value.text}`))
    return;
  call.unknown(`sets ${quoted(key)}, which could make it run something`);
  if (value.text.startsWith("!")) call.shell(withText(value, value.text.slice(1)));
  else if (NAMES_COMMAND.test(key)) call.shell(value);
}
