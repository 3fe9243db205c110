/** Rewrites a project's damaged files with all that can be saved, and keeps the originals. */
import { isoOf } from "../item.ts";
import type { Project } from "../project.ts";
import type { RepairedFile } from "../store.ts";
import { openArchive } from "./archive.ts";
import type { Disk } from "./disk.ts";
import { formatInbox, parseInbox } from "./format.ts";
import { type LockedWriter, withLock } from "./lock.ts";
import { listFile } from "./move-list.ts";
import { salvage } from "./salvage.ts";

/** Copies a file of the inbox folder into `backups/`, and returns the copy's path. */
export async function backUp(disk: Disk, folder: string, file: string): Promise<string> {
  const name = file.slice(folder.length + 1, -".json".length).replaceAll("/", ".");
  const backup = `${folder}/backups/${name}.${isoOf(Date.now()).replaceAll(":", "-")}.json`;
  await disk.copy(file, backup);
  return backup;
}

/** Repairs the project's list, its archive, and the lists that are waiting to be folded into it. */
export async function repairLists(
  disk: Disk,
  folder: string,
  timeoutMs: number,
  project: Project,
): Promise<RepairedFile[]> {
  const archive = openArchive(disk, folder, project);

  /** A file's text, if it cannot be parsed. */
  async function damagedText(file: string): Promise<string | undefined> {
    const text = (await disk.read(file)) ?? "";
    try {
      return void parseInbox(text, file, project.path);
    } catch {
      // The file is damaged, which is what the caller asked.
      return text;
    }
  }

  async function repairFile(writer: LockedWriter, file: string): Promise<RepairedFile[]> {
    const text = await damagedText(file);
    if (text === undefined) return [];
    const inbox = salvage(text, file, project.path);
    if (file === listFile(folder, project.key)) inbox.nextN = Math.max(inbox.nextN, await archive.nextN());
    const backup = await backUp(disk, folder, file);
    await writer.write(file, formatInbox(inbox));
    return [{ file, backup, saved: inbox.items.length }];
  }

  const keys = [project.key, ...(project.aliases ?? []), ...(project.setAside ?? []).map(({ key }) => key)];
  const lists = keys.map((key) => ({ key, file: listFile(folder, key) }));
  const pages = (await archive.files()).map((file) => ({ key: project.key, file }));
  const repaired: RepairedFile[] = [];
  for (const { key, file } of [...lists, ...pages]) {
    // In Claude Code a lock costs processes, and an archive may have hundreds of files.
    if ((await damagedText(file)) === undefined) continue;
    repaired.push(...(await withLock(disk, { folder, key, timeoutMs }, (writer) => repairFile(writer, file))));
  }
  return repaired;
}
