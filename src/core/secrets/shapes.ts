// Secrets that nobody declared, known by their shape or by what announces them.

export const MASK = "[masked]";

/** Credentials that their issuers made recognisable. */
const TOKENS = [
  /(?:sk|rk)[-_](?:live|test|proj|ant|or)[-_][\w-]{8,}/,
  /(?:sk-|gsk_|xai-|hf_|npm_|pypi-|glpat-|whsec_|shpat_|dop_v1_)(?=[\w-]{0,60}[\dA-Z])[\w-]{16,}/,
  /(?:gh[pousr]_|github_pat_)\w{16,}/,
  /(?:xox[a-z]|xapp)-[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}/,
  /(?<!-)eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
];
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,50}-----|$)/;
// A token starts a word, or follows an escape such as \n.
const ANY_TOKEN = `(?:${TOKENS.map(({ source }) => source).join("|")})`;
const TOKEN = new RegExp(String.raw`${PRIVATE_KEY.source}|(?<!\w(?<!\\[nrt]|%[\dA-F]{2}))${ANY_TOKEN}`, "g");

const SECRET_WORD = "pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret|account|signing)[ _-]?key";
/** Words such as "key" and "pass" mean a secret only in an environment variable, a link's query or a connection string. */
const SHORT_NAME = String.raw`[A-Z\d]_(?:KEY|PASS|PWD|PAT|AUTH)(?:=|: )|[?&](?:key|sig|(?:X-\w{1,9}-)?[Ss]ignature|auth|pass|pwd)=|;Pwd=`;
const QUOTE = String.raw`\\{0,3}["']`;
const VALUE = String.raw`(?<=")[^"\n]{1,999}?(?=\\{0,3}")|(?<=')[^'\n]{1,999}(?=')|[^\s"'\\&,;<>{[][^\s"'\\&<>]*`;

/** Each matches what announces a secret, in its first group, and then the secret. */
const ANNOUNCED = [
  /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]+/g,
  /(\bBearer\s+|Authorization\W{1,8}(?:Basic|Token)\s+)[\w.~+/=-]{8,}/gi,
  /(\s(?:-u|--user)[ =]["']?[\w.@-]{1,99}:)(?!\d+\s)[^\s"']+/g,
  new RegExp(String.raw`((?:${SECRET_WORD})(?:${QUOTE})?[ \t]{0,9}[:=][ \t]{0,9}(?:${QUOTE})?)(?:${VALUE})`, "gi"),
  new RegExp(`((?:${SHORT_NAME})(?:${QUOTE})?)(?:${VALUE})`, "g"),
  /((?<![\w-])(?:Set-)?Cookie: ?)[\w.-]{1,99}=[^\r\n"'\\]+/gi,
  new RegExp(`(--[a-z-]{0,30}(?:${SECRET_WORD}) (?:${QUOTE})?)(?:${VALUE})`, "gi"),
  new RegExp(`((?:${SECRET_WORD}) (?:is|to):? (?:${QUOTE}|(?=[a-z]{0,40}\\d)))(?:${VALUE})`, "gi"),
];

/** Whatever the patterns above match holds one of these. Most text holds none, and one search is cheaper than many. */
const HINT = new RegExp(
  `${SECRET_WORD}|://[^\\s/]{0,400}@|${SHORT_NAME}|hooks|bearer|authorization|cookie|\\s--?u`,
  "i",
);

const SECRET_NAME = new RegExp(`(?:${SECRET_WORD}|credentials?|authorization|cookie)$`, "i");

/** True for an argument or field, such as `new_password`, whose whole value is a secret whatever its shape. */
export function namesSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function maskShapes(text: string): string {
  const withoutTokens = text.replace(TOKEN, MASK);
  if (!HINT.test(withoutTokens)) return withoutTokens;
  return ANNOUNCED.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), withoutTokens);
}
