const MOST_REMEMBERED = 2000;

/** The value under a key, made when it is first needed. The map is emptied when it is full, so memory stays bounded. */
export function remembered<Value extends object>(
  known: Map<string, Value>,
  key: string,
  make: (key: string) => Value,
): Value {
  let value = known.get(key);
  if (!value) {
    // A word that was cut out of a text keeps all of that text in memory, and a copy does not.
    const copy = structuredClone(key);
    value = make(copy);
    if (known.size === MOST_REMEMBERED) known.clear();
    known.set(copy, value);
  }
  return value;
}
