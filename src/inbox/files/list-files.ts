/** Loads and saves a project's list together with its archive, and folds other lists into it. */
import { ignoreError } from "../debug.ts";
import { type Inbox, type Item, withItems } from "../item.ts";
import { type Project, withoutHash } from "../project.ts";
import { setAsideLabel } from "../repositories/registry.ts";
import { openArchive } from "./archive.ts";
import type { Disk } from "./disk.ts";
import { fold, withCheckoutMoved } from "./fold.ts";
import { formatInbox } from "./format.ts";
import { createListCache } from "./list-cache.ts";
import { type LockedWriter, withLock } from "./lock.ts";
import { listFile } from "./move-list.ts";
import { backUp } from "./repair.ts";
import { type Retained, retain } from "./retention.ts";

export function openListFiles(disk: Disk, folder: string, timeoutMs: number) {
  const cache = createListCache(disk);
  const fileOf = (key: string): string => listFile(folder, key);
  const archiveOf = (project: Project) => openArchive(disk, folder, project);
  const locked = <T>(key: string, work: (writer: LockedWriter) => Promise<T>): Promise<T> =>
    withLock(disk, { folder, key, timeoutMs }, work);

  /** Reads a list for a writer that holds its lock. */
  async function load(project: Project): Promise<Inbox> {
    const stored = await cache.reread(fileOf(project.key), project.path);
    // A file that names no project may have been read first by a listing, which can only guess the path.
    const isMislabelled = [withoutHash(project.key), setAsideLabel(project.path)].includes(stored.project);
    const inbox = isMislabelled ? { ...stored, project: project.path } : stored;
    // Even when the live file has been deleted, the numbers in the archive stay taken.
    return inbox.nextN > 1 ? inbox : { ...inbox, nextN: await archiveOf(project).nextN() };
  }

  /** Writes the archive, then the list. A crash in between leaves an item in both places, and the live one counts. */
  async function save(writer: LockedWriter, project: Project, retained: Retained): Promise<Inbox> {
    const live = withItems(retained.live, await archiveOf(project).add(writer, retained.archived));
    const text = live === retained.live ? retained.text : formatInbox(live);
    await writer.write(fileOf(project.key), text);
    cache.remember(fileOf(project.key), live, text);
    return live;
  }

  /**
   * Folds the list under `key` into the project's list, and moves its files to `backups/`.
   * `formerPath` is given for a list that was set aside, and is where the repository was then.
   */
  async function foldIn(project: Project, key: string, formerPath?: string): Promise<void> {
    const from = formerPath ?? project.path;
    // The items of a list that was set aside have its label in place of the path. Those in its archive do not.
    const moved = (item: Item): Item =>
      [from, setAsideLabel(from)].reduce((each, path) => withCheckoutMoved(each, path, project.path), item);
    // A repository that a container mounts at a second path moves with every command, so its moves share one backup.
    const backupOf = async (file: string, suffix = ""): Promise<string> =>
      formerPath === undefined ? backUp(disk, folder, file) : `${folder}/backups/${project.key}.moved${suffix}.json`;

    async function merge(writer: LockedWriter, otherWriter: LockedWriter): Promise<void> {
      if (!(await disk.stat(fileOf(key)))) return;
      const own = await load(project);
      const other = await cache.reread(fileOf(key), project.path);
      const pages =
        (await archiveOf({ ...project, key })
          .pages()
          .catch(ignoreError("list an archive"))) ?? [];
      const { items } = withItems({ ...other, items: pages.flatMap((page) => page.items ?? []) }, other.items);
      await save(writer, project, retain(fold(own, { ...other, items: items.map(moved) }), Date.now()));

      await otherWriter.move(fileOf(key), await backupOf(fileOf(key)));
      for (const { file, firstN, items } of pages) {
        const target = archiveOf(project).fileFor(firstN);
        if (items) await otherWriter.move(file, await backupOf(file, `.${firstN}`));
        // A damaged page goes where `repair` finds it, unless the project has used its numbers.
        else if (firstN >= own.nextN && !(await disk.stat(target))) await writer.move(file, target);
      }
    }

    if (!(await disk.stat(fileOf(key)))) return;
    await locked(project.key, (writer) => locked(key, (otherWriter) => merge(writer, otherWriter)));
  }

  /** Each other list's folding, by its key, so that a process looks for that list only once. */
  const foldings = new Map<string, Promise<void>>();

  /** Folds in the project's lists from before a move, and those that were started under its other paths. */
  async function foldInOthers(project: Project): Promise<void> {
    const aliases = (project.aliases ?? []).map((key) => ({ key, path: undefined }));
    for (const { key, path } of [...(project.setAside ?? []), ...aliases]) {
      const folding = foldings.get(key) ?? foldIn(project, key, path);
      foldings.set(key, folding);
      await folding.catch((error) => {
        foldings.delete(key);
        throw error;
      });
    }
  }

  return { fileOf, archiveOf, locked, read: cache.read, load, save, foldInOthers };
}
