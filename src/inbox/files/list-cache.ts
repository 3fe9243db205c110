/** Reads list files, and keeps each parsed list until its file changes, so that a poll costs one `stat`. */
import type { Inbox } from "../item.ts";
import { SECOND } from "../limits.ts";
import type { Disk, FileInfo } from "./disk.ts";
import { parseInbox } from "./format.ts";

/** The coarsest resolution of file times on any volume. A file this new can change again and keep its stamp. */
const TICK_MS = 2 * SECOND;

/** The entry's stamp, once the file is old enough that another change would alter it. */
export const trustedStamp = ({ stamp, modifiedAt }: Pick<FileInfo, "stamp" | "modifiedAt">): string | undefined =>
  Math.abs(Date.now() - modifiedAt) > TICK_MS ? stamp : undefined;

interface Cached {
  /** Absent until the file is old enough for its stamp to be trusted. */
  stamp?: string;
  text: string;
  inbox: Inbox;
}

/** Creates a cache that parses a list file only when its text has changed. */
export function createListCache(disk: Disk) {
  const cache = new Map<string, Cached>();

  async function reread(file: string, project: string, stamp?: string): Promise<Inbox> {
    const text = (await disk.read(file)) ?? "";
    const known = cache.get(file);
    const inbox = known?.text === text ? known.inbox : parseInbox(text, file, project);
    cache.set(file, { stamp, text, inbox });
    return inbox;
  }

  return {
    /** Reads the file whatever its stamp says, as a writer must. */
    reread: (file: string, project: string): Promise<Inbox> => reread(file, project),

    /** Reads the file if its stamp has changed. Otherwise it costs one `stat`. */
    async read(file: string, project: string, info?: FileInfo): Promise<Inbox> {
      const { stamp, modifiedAt } = info ?? (await disk.stat(file)) ?? { stamp: "missing", modifiedAt: 0 };
      const known = cache.get(file);
      if (known?.stamp === stamp) return known.inbox;
      return reread(file, project, trustedStamp({ stamp, modifiedAt }));
    },

    /** Caches what this process has just written, so that it need not be parsed. */
    remember(file: string, inbox: Inbox, text: string): void {
      cache.set(file, { text, inbox });
    },
  };
}
