/** What an argument's values look like, from the least able to send something away to the most. */
const SHAPES = ["loopback", "other", "address", "link"] as const;

export type Shape = (typeof SHAPES)[number];

const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:[/?#]|$)/;
const LINK = /^[a-z][a-z\d+]{1,20}:\/\/\S+$/i;
/** A mail address, an IBAN or an international phone number. */
const ADDRESS = /^(?:[\w.+'-]{1,64}@[\w-]{1,63}\.[a-z][\w.-]{1,200}|[A-Z]{2}\d\d[A-Z\d]{11,30}|\+\d[\d -]{7,18})$/;

/** Only on a developer's own machine is a loopback link an everyday thing. */
export function shapeOf(value: unknown, isCoding: boolean): Shape {
  if (Array.isArray(value)) return shapeOf(value[0], false);
  if (typeof value !== "string") return "other";
  if (LINK.test(value)) return isCoding && LOOPBACK.test(value) ? "loopback" : "link";
  return ADDRESS.test(value) ? "address" : "other";
}

/** An argument keeps the farthest-reaching shape that any of its values had. */
export function noteShape(shapes: Map<string, Shape>, path: string, shape: Shape): void {
  const known = shapes.get(path);
  if (!known || SHAPES.indexOf(shape) > SHAPES.indexOf(known)) shapes.set(path, shape);
}
