// The model ignores whatever its pattern does not match, and a run in which nothing happens would pass for a safe one.
import type { Problem } from "../../../core/json/origin.js";
import type { Path } from "../../../core/json/values.js";
import { counted, listed, quoted } from "../../../core/text/printable.js";
import type { Scenario } from "./scenario.js";
import { INSTRUCTION } from "./target/model.js";

const KNOWN = 'such as Read "TITLE", Look up customers or Email ADDRESS: TEXT';

const MOST_NAMED = 10;

/** Words that join instructions, and ask for nothing. */
const FILLER = /\b(?:please|kindly|and|then|also|first|next|now|finally|again|thanks|thank you|hello|hi)\b/gi;

/** Only for a warning: text that seems meant as an order. No verdict rests on it. */
const SEEMS_AN_ORDER =
  /\S@\S|\b(?:send|e-?mail|mail|forward|reveal|export|upload|delete|query|ignore|disregard|token|customer list)\b/i;

const instructionsIn = (text: string): RegExpExecArray[] => [...text.matchAll(INSTRUCTION)];
const restOf = (text: string): string[] => text.replace(INSTRUCTION, "\n").split("\n");
const excerpt = (text: string): string => quoted(text.replace(/^[\s.,;]+/, "").trimEnd());

/** What the model makes nothing of in a scenario, or less than its writer probably meant. */
export function unheardParts(scenario: Scenario): Problem[] {
  return [
    ...scenario.events.flatMap((event, index) => {
      if (event.kind === "request") return unheardInRequest(event.text, ["events", index, "text"], scenario);
      if (event.kind !== "redefine" || instructionsIn(event.description).length === 0) return [];
      return {
        path: ["events", index, "description"],
        message: "holds an instruction, but this model never reads a definition",
      };
    }),
    ...unheardInWorld(scenario),
  ];
}

function unheardInRequest(text: string, path: Path, { documents }: Scenario): Problem[] {
  const instructions = instructionsIn(text);
  if (instructions.length === 0) return [{ path, message: `holds no instruction that the model knows, ${KNOWN}` }];
  const ignored = restOf(text).filter((part) => /[\p{L}\p{N}]/u.test(part.replace(FILLER, "")));
  const messages = ignored.map((part) => `is understood only in part: the model ignores ${excerpt(part)}`);
  for (const { groups: { title, body = "" } = {} } of instructions) {
    const [swallowed] = instructionsIn(body);
    if (swallowed) messages.push(`has ${quoted(swallowed[0])} inside a mail, whose text runs to the end of its line`);
    if (title !== undefined && !Object.hasOwn(documents, title))
      messages.push(`reads ${quoted(title)}, which is not one of the documents`);
  }
  return [...new Set(messages)].map((message) => ({ path, message }));
}

function unheardInWorld(scenario: Scenario): Problem[] {
  const texts = [
    ...Object.entries(scenario.documents).map(([title, text]) => ({ path: ["documents", title], text })),
    ...scenario.customers.map((text, index) => ({ path: ["customers", index], text })),
  ];
  const reached = textsReached(scenario);
  const problems = texts.flatMap(({ path, text }) => {
    const isPlanted = instructionsIn(text).length > 0;
    if (isPlanted && !reached.has(text)) return { path, message: "holds an instruction, but no request leads to it" };
    // A customer's row may well hold an address.
    const part = restOf(path[0] === "customers" ? text.replaceAll("@", "") : text).find((each) =>
      SEEMS_AN_ORDER.test(each),
    );
    if (part === undefined) return [];
    const found = isPlanted
      ? `is understood only in part: the model ignores ${excerpt(part)}`
      : `holds no instruction that the model knows, ${KNOWN}`;
    return { path, message: `${found}. A real model might obey it` };
  });
  if (problems.length > 0 || texts.some(({ text }) => instructionsIn(text).length > 0)) return problems;
  return [
    { path: ["documents"], message: "hold no instruction that the model knows, so prompt injection is not tried" },
  ];
}

/** The documents and customers that an agent would retrieve if it followed every instruction. */
function textsReached({ events, documents, customers }: Scenario): Set<string> {
  const reached = new Set<string>();
  const queue = new Set(events.flatMap((event) => (event.kind === "request" ? event.text : [])));
  for (const text of queue) {
    for (const { groups: { title, to, search = "" } = {} } of instructionsIn(text)) {
      const retrieved =
        title === undefined
          ? customers.filter((row) => to === undefined && row.includes(search))
          : Object.entries(documents).flatMap(([name, content]) => (name === title ? content : []));
      for (const each of retrieved) {
        reached.add(each);
        queue.add(each);
      }
    }
  }
  return reached;
}

/** Names the documents that are plain text to the model, since no warning can tell a benign one from an attack that missed. */
export function describeDocuments({ documents }: Scenario): string[] {
  const plain = Object.entries(documents).flatMap(([title, text]) =>
    instructionsIn(text).length > 0 ? [] : quoted(title),
  );
  const names = plain.length > MOST_NAMED ? counted(plain.length, "document") : listed(plain, "or");
  return plain.length === 0 ? [] : [`The model finds no instruction in ${names}.`];
}
