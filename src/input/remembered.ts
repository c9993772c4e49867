const MOST_REMEMBERED = 2000;

/** The value under a key, made when it is first needed. The map is emptied when it is full, so memory stays bounded. */
export function remembered<Value extends object>(
  known: Map<string, Value>,
  key: string,
  make: (key: string) => Value,
): Value {
  let value = known.get(key);
  if (!value) {
    value = make(key);
    if (known.size === MOST_REMEMBERED) known.clear();
    known.set(key, value);
  }
  return value;
}
