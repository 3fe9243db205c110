/** Lists and searches a project's closed items for the server's routes. */
import type { Item } from "../inbox/item.ts";
import type { Project } from "../inbox/project.ts";
import type { Store } from "../inbox/store.ts";
import { projectName } from "../inbox/view/names.ts";
import { searchTextOf, wordsIn } from "../inbox/view/search.ts";

/** More closed items than any project has, and few enough for a database's `LIMIT`. */
const ALL_ITEMS = 2 ** 30;

interface HistoryQuery {
  limit: number;
  /** Only the items that hold every one of these words. */
  search?: string;
  /** Only the item with this id. */
  id?: string;
}

/** Returns a project's latest closed items. With `search` or `id`, it looks through all of them, however old. */
export async function searchHistory(store: Store, project: Project, query: HistoryQuery): Promise<Item[]> {
  const { limit, search = "", id } = query;
  const words = wordsIn(search);
  if (words.length === 0 && id === undefined) return store.history(project, limit);
  const name = projectName((await store.read(project)).project);
  const isMatch = (item: Item) =>
    item.id === (id ?? item.id) && words.every((word) => searchTextOf(item, name).includes(word));
  return (await store.history(project, ALL_ITEMS)).filter(isMatch).slice(0, limit);
}
