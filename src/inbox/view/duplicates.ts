/**
 * Finds the elements for which `wordsOf` gives the same text, in groups of two or more. Node 20 has no `Map.groupBy`.
 */
export function duplicateGroupsIn<T>(all: readonly T[], wordsOf: (each: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const each of all) {
    const words = wordsOf(each);
    if (!groups.get(words)?.push(each)) groups.set(words, [each]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}
