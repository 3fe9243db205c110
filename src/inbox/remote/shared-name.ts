import type { Disk } from "../files/disk.ts";
import { folderNameOf, gitFolderOf, keyOf, type Project, projectAt } from "../project.ts";
import { checkoutOn } from "./remote-items.ts";

/** Words with slashes between them, as in `github.com/acme/shop`. No absolute path fits, so no local list is reached. */
export const PROJECT_NAME =
  /^(?=.{1,200}$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. @+-]*(?:\/(?!\.\.?(?:\/|$))[\p{L}\p{M}\p{N}_. @+~-]+)*$/u;

/** Git's configuration by full name, as in `remote.origin.url`. Of several values the first counts, as it does for a URL. */
function settingsIn(config: string): Map<string, string> {
  const settings = new Map<string, string>();
  let section = "";
  for (const line of config.split("\n").map((each) => each.trim())) {
    const [, kind, name] = /^\[([\w.-]+)(?:\s+"(.*)")?\]/.exec(line) ?? [];
    if (kind) section = name === undefined ? kind.toLowerCase() : `${kind.toLowerCase()}.${name}`;
    const [, key, quoted, bare] = /^([\w-]+)\s*=\s*(?:"(.*)"|([^#;]*))/.exec(line) ?? [];
    const setting = `${section}.${key?.toLowerCase()}`;
    const value = (quoted ?? bare)?.trim().replace(/\\(["\\])/g, "$1");
    if (value && !settings.has(setting)) settings.set(setting, value);
  }
  return settings;
}

/** `host/owner/repository`, the same over SSH and HTTPS, and with no login in it. A relative path names nothing. */
export function nameOfRemote(remote: string): string | undefined {
  const [, scheme, address = ""] = /^([a-z][\w+.-]*:\/\/)?(.*)/is.exec(remote.trim().replaceAll("\\", "/")) ?? [];
  const isFolder = /^(?:file:\/\/)?$/i.test(scheme ?? "") && /^(?:[a-z]:)?\//i.test(address);
  if (!scheme && !isFolder && !address.includes(":")) return undefined;
  // A password may hold any character, a slash too, so all up to the last @ goes.
  const place = isFolder ? address : address.slice(address.lastIndexOf("@") + 1).replace(/[?#].*/s, "");
  const path = isFolder ? place : place.replace(scheme ? /^([^/]*):\d*(?=\/|$)/ : /^([^/]*):/, "$1/");
  return (
    path
      .replace(/\/+/g, "/")
      .replace(/\/?(?:\.git)?\/?$/i, "")
      .toLowerCase() || undefined
  );
}

/** For a path, or any other name that will not do. It ends with the folder's name, which is what people are shown. */
const standInFor = (name: string): string =>
  `${keyOf(name).slice(-8)}/${folderNameOf(name)
    .slice(0, 60)
    .replace(/^\.+$|[^\p{L}\p{M}\p{N}_. @+-]+/gu, "-")}`;

/** The project as a server knows it. Teammates' clones have the same name; a project with no remote is this machine's. */
export async function sharedProject(disk: Disk, { path }: Project, machine: string): Promise<Project> {
  const settings = settingsIn((await disk.read(`${(await gitFolderOf(disk, path)) ?? path}/config`)) ?? "");
  const remote =
    settings.get("remote.origin.url") ?? [...settings].find(([name]) => /^remote\..*\.url$/.test(name))?.[1];
  const name = (
    settings.get("agent-inbox.project") ??
    nameOfRemote(remote ?? "") ??
    checkoutOn(machine, path)
  ).normalize();
  return projectAt(PROJECT_NAME.test(name) ? name : standInFor(name));
}
