/** The groups of two or more that read the same. Node 20 has no `Map.groupBy`. */
export function duplicateGroupsIn<T>(all: readonly T[], wordsOf: (each: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const each of all) {
    const words = wordsOf(each);
    if (!groups.get(words)?.push(each)) groups.set(words, [each]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}
