// The policy's `known`: addresses and hosts that need no tracing. Each is matched whole.

const LOCAL_PART = "[\\w.+'-]+";
const LABELS = "[a-z\\d-]+(?:\\.[a-z\\d-]+)*";

/** A link with no user name, and with nothing that a tool could take for a list or for another host. */
const LINK = /^(?:https?:\/\/)?([a-z\d.-]+(?::\d+)?)(?:[/?#][^\s,;\\]*)?$/i;

/** Makes the test for a list such as `["*@example.com", "docs.example.com"]`. */
export function knownTest(entries: readonly string[]): (value: string | number) => boolean {
  const patterns = entries.map((entry) => {
    const source = entry.replace(/\W/g, (character, at: number) => {
      if (character === "*") return at < entry.indexOf("@") ? LOCAL_PART : LABELS;
      return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    });
    return new RegExp(`^${source}$`, "i");
  });
  return (value) => {
    const text = String(value).trim();
    const whole = LINK.exec(text)?.[1] ?? text.replace(/^mailto:/i, "");
    return patterns.some((pattern) => pattern.test(whole));
  };
}

/** Why an entry could never match, or would match too much. */
export function faultOfKnown(entry: string): string | undefined {
  if (/^\s|\s$|[,;]/.test(entry)) return "list each address or host by itself, with no space around it";
  if (/[/\\]|^mailto:/i.test(entry)) return 'give only the host or the address, as in "docs.example.com"';
  if (/^@|^\./.test(entry)) return `write "*${entry}"`;
  if (/^(?:.*@)?[*.]*$|(?:^|@)\*\.[^.]*$|\*$/.test(entry)) return 'name a domain, as in "*.example.com"';
  return undefined;
}
