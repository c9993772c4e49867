import { printable } from "../../core/text/printable.js";
import { byId, element } from "./dom.js";

const MARGIN_PX = 8;

/** Replaces what stands beside the policy. */
export function present(...parts: Node[]): void {
  const stage = byId("stage");
  stage.replaceChildren(element("div", { class: "stack" }, ...parts));
  stage.scrollTop = 0;
  announce("");
}

/** Scrolls the stage if the start of `part` is low or out of sight. Unlike scrollIntoView, it never moves an embedding page. */
export function reveal(part: HTMLElement): void {
  const stage = byId("stage");
  const isLow = part.offsetTop - stage.scrollTop > stage.clientHeight / 2;
  if (isLow) stage.scrollTop = part.offsetTop - MARGIN_PX;
  // In a window too small for two panes, it is the page that scrolls.
  if (getComputedStyle(stage).overflowY !== "auto") window.scrollBy(0, part.getBoundingClientRect().top - MARGIN_PX);
}

/** Has a screen reader say this. */
export function announce(text: string): void {
  byId("announcer").replaceChildren(printable(text));
}

/** `tone` is the class that colours it. */
export function banner(tone: string, headline: string, text: string): HTMLElement {
  return element("p", { class: `banner ${tone}` }, element("strong", {}, headline), " ", text);
}

export function titledList(title: string, items: readonly HTMLElement[]): HTMLElement {
  return element("div", { class: "lines" }, element("h3", {}, title), element("ul", {}, ...items));
}
