/** Lets any verb take another project's item, as in `answer shop#12 a`. */
import { InboxError } from "../src/inbox/error.ts";
import type { Project } from "../src/inbox/project.ts";
import { type Caller, listAllProjects, type ProjectListing } from "../src/inbox/store.ts";
import { joinUpTo, oneLine } from "../src/inbox/text.ts";
import { distinctNamesIn, projectName } from "../src/inbox/view/names.ts";

/** A name before `#12`. One that starts with a digit has no space, so `3 see PR#12` is item 3 and its words. */
const PROJECT_PREFIX = /^\s*(?:([^\s#\p{Nd}][^#\n]*?) ?|(?!\d+(?:[:,]|[-–.]+#))(\d[^\s#]*))#(?=\d)/u;

export const namesProject = (typed: string): boolean => PROJECT_PREFIX.test(typed);

/** A project goes by its folder's name, or by as much more of its path as is typed. */
const projectsNamed = (listed: readonly ProjectListing[], name: string): Project[] =>
  listed.map(({ project }) => project).filter(({ path }) => `/${oneLine(path)}`.endsWith(`/${name}`));

function requireProject(listed: readonly ProjectListing[], name: string): Project {
  const [only, ...others] = projectsNamed(listed, name);
  if (only && others.length === 0) return only;
  const distinct = distinctNamesIn(listed);
  const nameOf = ({ key, path }: Project): string => distinct.get(key) ?? projectName(path);
  if (only) {
    throw new InboxError(
      "invalid",
      `Several projects have that name. Write one of ${[only, ...others].map(nameOf).join(", ")}.`,
    );
  }
  // What was typed is not repeated, because it may be a pasted secret.
  const names = joinUpTo(listed.map(({ project }) => nameOf(project))) || "none";
  throw new InboxError("not-found", `No project has the name before the #. The projects are: ${names}.`);
}

/** Refuses `done shop#1 api#2`, which would otherwise close item 1 with the answer "api#2". */
async function refuseSecondProject(caller: Caller, typed: string): Promise<void> {
  const [, name] = /^[\s#\d,.–-]*\d(?:\s*,\s*|\s+)(?:and )?([^\s#]*[^\s#,.–-])#\d/.exec(typed) ?? [];
  if (name === undefined || projectsNamed(await caller.store.projects(), name).length === 0) return;
  throw new InboxError(
    "invalid",
    `Name one project, once, as in "${name}#1 2". If that is your answer, put a colon after the numbers.`,
  );
}

export interface Addressed<C extends Caller> {
  caller: C;
  /** What was typed, from the item's number on. */
  typed: string;
  /** The project's name as it was typed, if it is not the caller's own. */
  otherProject?: string;
}

/** Moves the caller to the project that is named before the first number, if one is. */
export async function addressedBy<C extends Caller>(
  caller: C,
  typed: string,
  takesSeveral = false,
): Promise<Addressed<C>> {
  const [prefix = "", spaced, unspaced] = PROJECT_PREFIX.exec(typed) ?? [];
  const [name, rest] = [spaced ?? unspaced, typed.slice(prefix.length)];
  if (takesSeveral) await refuseSecondProject(caller, rest);
  if (name === undefined) return { caller, typed };
  const project = requireProject(await listAllProjects(caller), name);
  if (project.key === caller.project.key) return { caller, typed: rest };
  return { caller: { ...caller, project }, typed: rest, otherProject: name };
}
