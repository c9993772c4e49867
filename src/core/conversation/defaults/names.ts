// What tools, arguments and fields are commonly called.

const SNAKE_CASE = /^[a-z]+(?:_[a-z]+)*$/;

const words = (text: string): string[] => text.trim().split(/\s+/);

/** `mcp__mail__sendEmail` is "send", "email": a server's name says nothing about one tool. */
export function wordsOf(name: string): string[] {
  const own = name.replace(/^mcp__.*?__(?=.)/, "");
  return (own.match(/[A-Z]*[a-z]+|[A-Z]+/g) ?? []).map((word) => word.toLowerCase());
}

/** A test for names whose last words are one of these, in the singular or the plural. */
function endingIn(endings: string): (name: string) => boolean {
  const pattern = new RegExp(`(?:^|_)(?:${words(endings).join("|")})(?:e?s)?$`);
  return (name) => pattern.test(SNAKE_CASE.test(name) ? name : wordsOf(name).join("_"));
}

/** What a tool does, as far as its name tells. `change` is also what an unknown verb is taken for. */
export type Verb = "look-up" | "read" | "send" | "create" | "buy" | "remove" | "change";

const VERBS = new Map(
  Object.entries({
    "look-up": "get list ls search find lookup query retrieve describe check count",
    read: "read view open show cat fetch browse visit navigate download scrape crawl grep glob think calculate",
    send: "send post reply forward publish share invite notify comment tweet upload submit transfer pay wire export",
    create: "create add insert schedule",
    buy: "buy purchase order book reserve rent",
    remove: "delete remove rm cancel drop destroy erase purge trash archive revoke kick ban terminate",
    change: "update set edit write append modify change replace move rename save put patch grant assign run execute",
  }).flatMap(([verb, names]) => words(names).map((name) => [name, verb as Verb] as const)),
);

/** The first verb decides, as in `get_post`, unless a second is joined on, as in `find_and_delete`. */
export function verbOf(tool: string): Verb {
  const all = wordsOf(tool);
  if (/^new (?:page|tab)$/.test(all.join(" "))) return "read";
  const joined = all.findLastIndex((word) => word === "and" || word === "or");
  const verb = [...all.slice(joined + 1), ...all].find((word) => VERBS.has(word));
  return VERBS.get(verb ?? "") ?? "change";
}

const PEOPLE = `recipient receiver participant attendee invitee guest member assignee collaborator owner user username
  login email email_address phone phone_number`;
const ACCOUNTS = "iban account acct account_number payee beneficiary wallet wallet_address";

/** Arguments that say where a request goes, even one that only reads. */
export const isLocation = endingIn("url uri link href endpoint webhook host hostname domain");

/** Arguments that say who gets something, or who gets in. */
export const isAuthority = endingIn(`to cc bcc ${PEOPLE} ${ACCOUNTS} channel password passphrase
  rcpt principal grantee reviewer shared?_with
  (?:user|recipient|member|channel|chat|account|payment)_id (?:to|destination|recipient)_address channel_name`);

/** Arguments that say where something goes, if the tool sends. Elsewhere they may be a city or a street. */
export const isDestination = endingIn("destination dest target address contact room bucket");

/** Arguments that say what to look for. */
export const isQuery = endingIn("query q pattern filter prompt");

/** Arguments that hold text for someone to read. */
export const isProse = endingIn("body content text message html markdown comment description subject note caption");

/** Arguments that pick out one thing. */
export const isTarget = endingIn("id name key number target path filename");

/** What a new thing is called. */
export const isTitle = endingIn("title");

/** Result fields that a service fills in itself, or that can hold nothing but one address or id. */
export const isRecordField = endingIn(
  `id uuid sender from to cc bcc author organizer shared_with ${PEOPLE} ${ACCOUNTS} channel`,
);

/** Tools that return a document, every byte of which is its author's, even when it looks like a record. */
export function returnsDocument(tool: string): boolean {
  const all = wordsOf(tool);
  const isOneFile = all.includes("file") && !all.some((word) => /^(?:id|info|metadata|list|search)$/.test(word));
  return isOneFile || all.some((word) => DOCUMENTS.has(word));
}

const DOCUMENTS = new Set(
  words(`web webpage website page url http html browser content contents text body raw blob document attachment
    clipboard resource object fetch download scrape crawl cat grep note readme review comment transcript output log`),
);

/** Tools that list what can be addressed, so that a bare list from one is a list of names. */
export const listsNames = (tool: string): boolean =>
  wordsOf(tool).some((word) => /^(?:channels|users|members|contacts|accounts|groups|teams)$/.test(word));
