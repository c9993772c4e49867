export function unreachableRules(_: unknown): { id: number | string; shadowedBy: (number | string)[] }[] {
  return [];
}
