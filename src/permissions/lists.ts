// Most lists here hold one item or none. A first `push` makes room for 17, which shows in the time for a line.

/** Stands for any empty list, so only `appended` may add to it. It is cut from a list of objects, to have their layout. */
export const NONE: never[] = [{}].slice(1) as never[];

/** The list with one more item: a new list when it was empty, and otherwise the same one. */
export function appended<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (list === undefined || list.length === 0) return [item];
  list.push(item);
  return list;
}

/** An empty list with room for four items, since `pop` leaves the room. */
export function shortList<Item>(): Item[] {
  const list: unknown[] = [NONE, NONE, NONE, NONE];
  list.pop();
  list.pop();
  list.pop();
  list.pop();
  return list as Item[];
}

/** The items from `start` on. `slice` leaves the compiled code, so it is kept for when several have to be copied. */
export function sliceFrom<Item>(list: readonly Item[], start: number): readonly Item[] {
  if (start === 0) return list;
  if (start >= list.length) return NONE;
  return start === list.length - 1 ? [list[start] as Item] : list.slice(start);
}
