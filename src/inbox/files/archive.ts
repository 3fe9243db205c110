/** Reads and writes a project's archive: its old closed items, in files that each cover a range of item numbers. */
import { ignoreError } from "../debug.ts";
import { emptyInbox, type Inbox, type Item, withItems } from "../item.ts";
import type { Project } from "../project.ts";
import type { Disk } from "./disk.ts";
import { formatInbox, parseInbox } from "./format.ts";
import type { LockedWriter } from "./lock.ts";

/** How many item numbers one file, or page, covers. Even at their largest, this many items stay under what Claude Code can read. */
const PAGE_SIZE = 25;

/** Opens the archive of a project's old closed items. Its files are named for their numbers, so a lookup reads one. */
export function openArchive(disk: Disk, inboxFolder: string, project: Project) {
  const folder = `${inboxFolder}/archive/${project.key}`;

  function fileFor(n: number): string {
    const first = n - ((n - 1) % PAGE_SIZE);
    return `${folder}/${first}-${first + PAGE_SIZE - 1}.json`;
  }

  const read = async (file: string): Promise<Inbox> => parseInbox((await disk.read(file)) ?? "", file, project.path);

  const readUnlessDamaged = (file: string) => read(file).catch(ignoreError("read an archive page"));

  /** The first number of each page that exists, the highest first. */
  async function firstNumbers(): Promise<number[]> {
    const names = await disk.list(folder);
    return names
      .flatMap((name) => /^(\d+)-\d+\.json$/.exec(name)?.[1] ?? [])
      .map(Number)
      .sort((a, b) => b - a);
  }

  const files = async (): Promise<string[]> => (await firstNumbers()).map(fileFor);

  return {
    files,
    fileFor,

    /** Reads every page. A damaged one has no `items`. */
    async pages() {
      const pages: { file: string; firstN: number; items?: Item[] }[] = [];
      for (const firstN of await firstNumbers()) {
        const file = fileFor(firstN);
        pages.push({ file, firstN, items: (await readUnlessDamaged(file))?.items });
      }
      return pages;
    },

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

    /** Archives items, and returns those whose page is damaged. They stay in the list until it is repaired. */
    async add(writer: LockedWriter, items: Item[]): Promise<Item[]> {
      const refused: Item[] = [];
      for (const file of new Set(items.map((item) => fileFor(item.n)))) {
        const added = items.filter((item) => fileFor(item.n) === file);
        const page = await readUnlessDamaged(file);
        const kept = page?.items.filter((old) => !added.some((item) => item.n === old.n));
        if (kept) await writer.write(file, formatInbox(withItems({ ...emptyInbox(project.path), items: kept }, added)));
        else refused.push(...added);
      }
      return refused;
    },
  };
}
