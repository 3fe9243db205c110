import type { Item } from "../item.ts";
import { folderNameOf, type Project } from "../project.ts";
import type { ProjectListing } from "../store.ts";
import { oneLine } from "../text.ts";
import { duplicateGroupsIn } from "./duplicates.ts";

/** Display names for projects, and for items in a list of several projects. */

export const projectName = (path: string): string => oneLine(folderNameOf(path));

/** Maps the key of each project that shares its name to enough of its path to tell it apart, such as `work/api`. */
export function distinctNamesIn(all: readonly Pick<ProjectListing, "project">[]): Map<string, string> {
  const projects = all.map(({ project }) => project);
  return new Map(
    duplicateGroupsIn(projects, ({ path }) => projectName(path)).flatMap((group) => distinctNamesOf(group, 2)),
  );
}

function distinctNamesOf(group: Project[], steps: number): [key: string, name: string][] {
  const names = group.map(({ key, path }): [string, string] => [key, oneLine(path.split("/").slice(-steps).join("/"))]);
  const isEnough = new Set(names.map(([, name]) => name)).size === group.length;
  return isEnough || group.every(({ path }) => path.split("/").length <= steps)
    ? names
    : distinctNamesOf(group, steps + 1);
}

/** An item's name in a list of several projects. */
export const subjectOf = (
  { project, item }: { project: Project; item: Item },
  name = projectName(project.path),
): string => `${name} #${item.n}`;
