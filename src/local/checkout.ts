/** Checks the checkout that an item names, before a command runs or a secret is written there. */
import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { InboxError } from "../inbox/error.ts";
import type { Project } from "../inbox/project.ts";
import { LEFT_HERE, ON_SERVER } from "../inbox/remote/connected-store.ts";
import { projectNamed, sharedProject } from "../inbox/remote/shared-name.ts";
import { oneLine } from "../inbox/text.ts";
import { readConnection } from "./connection.ts";
import { isConnected, localFolder, locateFolder } from "./store.ts";

/** Throws if the checkout is gone. A worktree is often removed while its items are still open. */
export function requireCheckout(checkout: string, wayOut: string): void {
  if (statSync(checkout, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new InboxError("not-found", `The asker's checkout ${oneLine(checkout)} is gone. ${wayOut}`);
}

/**
 * Whether a path that an item names is a checkout of the item's own project, on this machine. Through a server the path
 * comes from another machine, and may be anything: here it could be another project, or a home folder.
 */
export async function isCheckoutOf(project: Project, checkout: string): Promise<boolean> {
  if (!isAbsolute(checkout)) return false;
  const found = (await locateFolder(checkout)).project;
  if ([found.key, ...(found.aliases ?? [])].some((key) => [key, LEFT_HERE + key].includes(project.key))) return true;
  if (!isConnected() || project.key.startsWith(LEFT_HERE)) return false;

  const { machine } = readConnection(localFolder());
  const keysOnServer = (each: Project): string[] =>
    each.key.startsWith(ON_SERVER)
      ? [each.key.slice(ON_SERVER.length)]
      : [sharedProject(each, machine).key, ...(each.server ? [projectNamed(each.server.name).key] : [])];
  return keysOnServer(found).some((key) => keysOnServer(project).includes(key));
}
