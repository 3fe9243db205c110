import { folderNameOf, keyOf, type Project, projectAt } from "../project.ts";
import { checkoutOn } from "./remote-items.ts";

/** Names a project on a server, so that teammates' clones of one repository share a list. */

/**
 * Whether the name is valid: words separated by slashes, as in `github.com/acme/shop`. No absolute path is, so none
 * reaches a local list.
 */
export const isProjectName = (name: string): boolean =>
  /^(?=.{1,200}$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. @+-]*(?:\/(?!\.\.?(?:\/|$))[\p{L}\p{M}\p{N}_. @+~-]+)*$/u.test(name);

/**
 * Derives a valid name from a path or another invalid name. It ends with the folder's name, which is what people see.
 */
const fallbackNameOf = (name: string): string =>
  `${keyOf(name).slice(-8)}/${folderNameOf(name)
    .slice(0, 60)
    .replace(/^\.+$|[^\p{L}\p{M}\p{N}_. @+-]+/gu, "-")}`;

/** The server's project for a remote's name, or for a checkout that has no remote. */
export function projectNamed(typed: string): Project {
  const name = typed.normalize();
  return projectAt(isProjectName(name) ? name : fallbackNameOf(name));
}

/** The project as a server knows it. Teammates' clones have the same name; a project with no remote is this machine's. */
export function sharedProject({ path, remote, server }: Project, machine: string): Project {
  const name = remote ?? checkoutOn(machine, path);
  return projectNamed(server?.chosenFor === name ? server.name : name);
}
