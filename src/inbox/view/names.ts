import type { Item } from "../item.ts";
import { folderNameOf, type Project } from "../project.ts";
import type { Listed } from "../store.ts";
import { oneLine } from "../text.ts";

export const projectName = (path: string): string => oneLine(folderNameOf(path));

/** The keys of the projects that only their paths tell apart, such as `work/api` and `client/api`. */
export function namesakesIn(all: readonly Listed[]): Set<string> {
  const byName = new Map<string, string[]>();
  for (const { project } of all) {
    const name = projectName(project.path);
    if (!byName.get(name)?.push(project.key)) byName.set(name, [project.key]);
  }
  return new Set([...byName.values()].filter((keys) => keys.length > 1).flat());
}

/** An item's name in a list of several projects. */
export const subjectOf = ({ project, item }: { project: Project; item: Item }): string =>
  `${projectName(project.path)} #${item.n}`;
