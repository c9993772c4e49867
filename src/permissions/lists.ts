// Most lists here hold one item or none. A first `push` makes room for 17, which shows in the time for a line.

/** Stands for any empty list, so only `appended` may add to it. It is cut from a list of objects, to have their layout. */
export const NONE: never[] = [{}].slice(1) as never[];

/** The list with one more item: a new list when it was empty, and otherwise the same one. */
export function appended<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (list === undefined || list.length === 0) return [item];
  list.push(item);
  return list;
}
