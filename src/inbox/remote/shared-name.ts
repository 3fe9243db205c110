import { folderNameOf, keyOf, type Project, projectAt } from "../project.ts";
import { checkoutOn } from "./remote-items.ts";

/** Words with slashes between them, as in `github.com/acme/shop`. No absolute path fits, so no local list is reached. */
export const PROJECT_NAME =
  /^(?=.{1,200}$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. @+-]*(?:\/(?!\.\.?(?:\/|$))[\p{L}\p{M}\p{N}_. @+~-]+)*$/u;

/** For a path, or any other name that will not do. It ends with the folder's name, which is what people are shown. */
const standInFor = (name: string): string =>
  `${keyOf(name).slice(-8)}/${folderNameOf(name)
    .slice(0, 60)
    .replace(/^\.+$|[^\p{L}\p{M}\p{N}_. @+-]+/gu, "-")}`;

/** The server's project for a remote's name, or for a checkout that has no remote. */
export function projectNamed(typed: string): Project {
  const name = typed.normalize();
  return projectAt(PROJECT_NAME.test(name) ? name : standInFor(name));
}

/** The project as a server knows it. Teammates' clones have the same name; a project with no remote is this machine's. */
export function sharedProject({ path, remote, server }: Project, machine: string): Project {
  const name = remote ?? checkoutOn(machine, path);
  return projectNamed(server?.chosenFor === name ? server.name : name);
}
