import { emptyInbox, type Inbox, type Item, withItems } from "../item.ts";
import type { Project } from "../project.ts";
import type { Disk } from "./disk.ts";
import { formatInbox, parseInbox } from "./format.ts";
import type { LockedWriter } from "./lock.ts";

/** Item numbers in one file. Even at their largest, this many items stay under what Claude Code can read. */
const SPAN = 25;

/** A project's old closed items, in files named for their numbers, so that finding one reads one file. */
export function openArchive(disk: Disk, home: string, project: Project) {
  const folder = `${home}/archive/${project.key}`;

  function fileFor(n: number): string {
    const first = n - ((n - 1) % SPAN);
    return `${folder}/${first}-${first + SPAN - 1}.json`;
  }

  const read = async (file: string): Promise<Inbox> => parseInbox((await disk.read(file)) ?? "", file, project.path);

  /** The highest numbers first. */
  async function files(): Promise<string[]> {
    const firsts = (await disk.list(folder)).flatMap((name) => /^(\d+)-\d+\.json$/.exec(name)?.[1] ?? []).map(Number);
    return firsts.sort((a, b) => b - a).map(fileFor);
  }

  return {
    files,

    async find(numbers: number[]): Promise<Item[]> {
      const pages = await Promise.all([...new Set(numbers.map(fileFor))].map(read));
      return pages.flatMap((page) => page.items).filter((item) => numbers.includes(item.n));
    },

    /** At least `count` items if there are that many, from the highest numbers down. */
    async latest(count: number): Promise<Item[]> {
      const items: Item[] = [];
      for (const file of count > 0 ? await files() : []) {
        items.push(...(await read(file)).items);
        if (items.length >= count) break;
      }
      return items;
    },

    /** The first number that no archive file could hold. */
    async nextN(): Promise<number> {
      return Number(/(\d+)\.json$/.exec((await files())[0] ?? "")?.[1] ?? 0) + 1;
    },

    /** Returns the items that it could not take, because their file is damaged. They stay live until it is repaired. */
    async add(writer: LockedWriter, items: Item[]): Promise<Item[]> {
      const refused: Item[] = [];
      for (const file of new Set(items.map((item) => fileFor(item.n)))) {
        const arrivals = items.filter((item) => fileFor(item.n) === file);
        const page = await read(file).catch(() => undefined);
        const kept = page?.items.filter((old) => !arrivals.some((item) => item.n === old.n));
        if (kept)
          await writer.write(file, formatInbox(withItems({ ...emptyInbox(project.path), items: kept }, arrivals)));
        else refused.push(...arrivals);
      }
      return refused;
    },
  };
}
