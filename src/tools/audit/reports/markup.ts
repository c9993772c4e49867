import { escapeHtml } from "../../../core/text/printable.js";

/** HTML that we wrote. Anything else that is put into `html` is text. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template that escapes every value, so that no call site can forget to. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return "";
  return typeof content === "object" ? content.map(sourceOf).join("") : escapeHtml(String(content));
}
