import { printable } from "../../core/text/printable.js";

type Child = Node | string;

/** An element with its attributes and children. A string is always text, with its hidden characters spelled out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  created.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
  return created;
}

export function button(className: string, onPress: () => void, ...label: Child[]): HTMLButtonElement {
  const created = element("button", { type: "button", class: className }, ...label);
  // The second click of a double click may land on a button that the first one brought, and spend an attempt.
  created.addEventListener("click", ({ detail }) => {
    if (detail < 2) onPress();
  });
  return created;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element "${id}".`);
  return found;
}
