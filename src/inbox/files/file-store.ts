import { diskError, InboxError, messageOf } from "../error.ts";
import { byNewestClosing, type Inbox, type Item, isOpen, withItems } from "../item.ts";
import type { Project } from "../project.ts";
import { openRegistry, setAsideLabel } from "../repositories/registry.ts";
import { apply } from "../rules/apply.ts";
import type { Listed, Store } from "../store.ts";
import { oneLine } from "../text.ts";
import { openArchive } from "./archive.ts";
import type { Disk, FileInfo } from "./disk.ts";
import { fold, withCheckoutMoved } from "./fold.ts";
import { currentProject, type FileStore, followMoves } from "./follow-moves.ts";
import { formatInbox } from "./format.ts";
import { cacheInboxFiles } from "./inbox-files.ts";
import { type LockedWriter, withLock } from "./lock.ts";
import { listFile } from "./move-list.ts";
import { backUp, repairLists } from "./repair.ts";
import { type Retained, refuseOverflow, retain } from "./retention.ts";

/** The project that a name in the inbox folder belongs to, if it is an inbox file. */
export const keyOfFile = (name: string): string | undefined => /^([\w.-]*-[0-9a-f]{8})\.json$/.exec(name)?.[1];

const guessedPath = (key: string): string => key.slice(0, -"-00000000".length);

/** `$AGENT_INBOX_DIR`, else `~/.agent-inbox`. A leading `~` is expanded, because settings files have no shell. */
export function inboxFolder(setting: string | undefined, home: string | undefined): string {
  const folder = (setting?.trim() || "~/.agent-inbox").replace(/^~(?=$|[\\/])/, () => home ?? "~");
  if (/^(?:[a-z]:)?[\\/]/i.test(folder)) return folder.replaceAll("\\", "/").replace(/(?<=[^/])\/+$/, "");
  throw new InboxError(
    "invalid",
    `The inbox folder "${oneLine(folder)}" would differ from place to place. Set AGENT_INBOX_DIR to an absolute path.`,
  );
}

/** One JSON file for each project in `folder`. Writers wait up to `timeoutMs` for each other; readers never wait. */
export function createFileStore(disk: Disk, folder: string, timeoutMs: number): FileStore {
  const files = cacheInboxFiles(disk);
  const registry = openRegistry(disk, folder);
  const foldings = new Map<string, Promise<void>>();
  const fileOf = (key: string): string => listFile(folder, key);
  const archiveOf = (project: Project) => openArchive(disk, folder, project);
  const locked = <T>(key: string, work: (writer: LockedWriter) => Promise<T>): Promise<T> =>
    withLock(disk, { folder, key, timeoutMs }, work);

  async function explained<T>(verb: string, path: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (cause) {
      throw cause instanceof InboxError ? cause : diskError(verb, path, cause);
    }
  }

  /** Even when the live file has been deleted, the numbers in the archive stay taken. */
  async function pastArchive(project: Project, inbox: Inbox): Promise<Inbox> {
    return inbox.nextN > 1 ? inbox : { ...inbox, nextN: await archiveOf(project).nextN() };
  }

  async function load(project: Project): Promise<Inbox> {
    const inbox = await files.reread(fileOf(project.key), project.path);
    // A file that names no project may have been read first by a listing, which can only guess the path.
    const isMislabelled = inbox.project === guessedPath(project.key) || inbox.project === setAsideLabel(project.path);
    return pastArchive(project, isMislabelled ? { ...inbox, project: project.path } : inbox);
  }

  /** The archive is written first: a crash in between leaves an item in both places, and the live one counts. */
  async function save(writer: LockedWriter, project: Project, retained: Retained): Promise<Inbox> {
    const live = withItems(retained.live, await archiveOf(project).add(writer, retained.archived));
    const text = live === retained.live ? retained.text : formatInbox(live);
    await writer.write(fileOf(project.key), text);
    files.remember(fileOf(project.key), live, text);
    return live;
  }

  /** `formerPath` is where the repository was when the other list was set aside. */
  async function foldIn(project: Project, alias: string, formerPath = project.path): Promise<void> {
    if (!(await disk.stat(fileOf(alias)))) return;
    await locked(project.key, (writer) =>
      locked(alias, async (aliasWriter) => {
        if (!(await disk.stat(fileOf(alias)))) return;
        const other = await files.reread(fileOf(alias), project.path);
        const archive = archiveOf({ ...project, key: alias });
        // A damaged archive stays where it is, and must not keep the open items out.
        const old = await archive.latest(Infinity).catch(() => []);
        const { items } = withItems({ ...other, items: old }, other.items);
        // A list that was set aside bears its label in place of the path, and its archive does not.
        const moved = (item: Item): Item =>
          [formerPath, setAsideLabel(formerPath)].reduce(
            (each, from) => withCheckoutMoved(each, from, project.path),
            item,
          );
        const whole = { ...other, items: items.map(moved) };
        await save(writer, project, retain(fold(await load(project), whole), Date.now()));
        for (const file of [fileOf(alias), ...(old.length > 0 ? await archive.files() : [])]) {
          await aliasWriter.move(file, await backUp(disk, folder, file));
        }
      }),
    );
  }

  /** Folds in the lists from before a move and under other spellings, once for each that this process hears of. */
  async function gather(project: Project): Promise<void> {
    const spellings = (project.aliases ?? []).map((key) => ({ key, path: undefined }));
    for (const { key: alias, path } of [...(project.setAside ?? []), ...spellings]) {
      const folding = foldings.get(alias) ?? foldIn(project, alias, path);
      foldings.set(alias, folding);
      await folding.catch((error) => {
        foldings.delete(alias);
        throw error;
      });
    }
  }

  const read = (project: Project, entry?: FileInfo): Promise<Inbox> =>
    explained("read", fileOf(project.key), async () => {
      await gather(project);
      return files.read(fileOf(project.key), project.path, entry);
    });

  const store: Store = {
    read: (project) => read(project),
    locationOf: (project) => fileOf(project.key),

    dispatch: (project, action, actor) =>
      explained("write", fileOf(project.key), async () => {
        await gather(project);
        return locked(project.key, async (writer) => {
          if ((await currentProject(registry, project)).key !== project.key) {
            throw new InboxError("busy", "The project has just been moved, so nothing was changed. Try again.");
          }
          const live = await load(project);
          const named = "numbers" in action ? action.numbers : [];
          const absent = named.filter((n) => n < live.nextN && !live.items.some((item) => item.n === n));
          const before = withItems(live, await archiveOf(project).find(absent));
          const change = apply(before, action, actor, Date.now());
          if (change.inbox === before) return { ...change, inbox: live };
          const retained = retain(change.inbox, Date.now());
          refuseOverflow(before, retained);
          return { ...change, inbox: await save(writer, project, retained) };
        });
      }),

    async find(project, n) {
      const live = (await read(project)).items.find((item) => item.n === n);
      return live ?? explained("read", folder, async () => (await archiveOf(project).find([n]))[0]);
    },

    async history(project, limit) {
      const { items } = await read(project);
      const closed = items.filter((item) => !isOpen(item));
      const liveIds = new Set(items.map((item) => item.id));
      const wanted = closed.length >= limit ? 0 : limit + items.length;
      const archived = await explained("read", folder, () => archiveOf(project).latest(wanted));
      return [...closed, ...archived.filter((item) => !liveIds.has(item.id))].sort(byNewestClosing).slice(0, limit);
    },

    async projects() {
      const entries = await explained("read", folder, () => disk.survey(folder));
      const keys = [...entries.keys()].flatMap((name) => keyOfFile(name) ?? []).sort();
      const listed = (key: string): Promise<Listed> => {
        const unknown = { key, path: guessedPath(key) };
        return read(unknown, entries.get(`${key}.json`)).then(
          (inbox) => ({ project: { key, path: inbox.project }, inbox }),
          (error) => ({ project: unknown, fault: messageOf(error) }),
        );
      };
      return Promise.all(keys.map(listed));
    },

    repair: (project) => explained("write", fileOf(project.key), () => repairLists(disk, folder, timeoutMs, project)),
  };
  return followMoves(store, registry, (key) => explained("read", fileOf(key), () => locked(key, async () => {})));
}
