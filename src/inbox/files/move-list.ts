/** Moves a list's files from one project's key to another's. */
import { debugError } from "../debug.ts";
import type { Project } from "../project.ts";
import type { Disk } from "./disk.ts";
import { withCheckoutMoved } from "./fold.ts";
import { formatInbox, parseInbox } from "./format.ts";
import type { LockedWriter } from "./lock.ts";

export const listFile = (folder: string, key: string): string => `${folder}/${key}.json`;

/**
 * Gives a list and its archive the key and the path of `to`, which has no list yet. `writer` holds the list's lock.
 * Damaged files move too, as they are. Running it again after a crash finishes the move.
 */
export async function renameList(
  disk: Disk,
  folder: string,
  writer: LockedWriter,
  { key, path }: Project,
  to: Project,
): Promise<void> {
  for (const name of await disk.list(`${folder}/archive/${key}`)) {
    await writer.move(`${folder}/archive/${key}/${name}`, `${folder}/archive/${to.key}/${name}`);
  }
  const file = listFile(folder, to.key);
  if (await disk.stat(listFile(folder, key))) await writer.move(listFile(folder, key), file);
  const relabelled = await withPathMoved(disk, file, path, to.path);
  if (relabelled) await writer.write(file, relabelled);
}

/** The text of a list whose project and checkouts have moved. Nothing if the list is missing or damaged. */
async function withPathMoved(disk: Disk, file: string, from: string, to: string): Promise<string | undefined> {
  try {
    const text = await disk.read(file);
    if (text === undefined) return undefined;
    const inbox = parseInbox(text, file, to);
    return formatInbox({ ...inbox, project: to, items: inbox.items.map((item) => withCheckoutMoved(item, from, to)) });
  } catch (error) {
    return debugError("label a list that was set aside", error);
  }
}
