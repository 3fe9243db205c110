import { messageOf } from "../inbox/error.ts";
import { byUrgency, emptyInbox, type Item } from "../inbox/item.ts";
import type { Project } from "../inbox/project.ts";
import { nextDeadline } from "../inbox/rules/delivery.ts";
import type { Listed, LiveStore } from "../inbox/store.ts";
import type { Line } from "../inbox/view/band.ts";
import { namesakesIn, projectName } from "../inbox/view/names.ts";
import { arrivalsIn, type Counts, countsOf } from "../inbox/view/view.ts";
import { follow } from "../local/follow.ts";
import type { Panel } from "./layout.ts";

interface Placed {
  /** Unique across projects. */
  id: string;
  project: Project;
  name: string;
}

export interface Entry extends Placed {
  item: Item;
  fault?: undefined;
  /** Another project has the same name. */
  isNamesake?: boolean;
}

/** A project whose list cannot be read. It takes a row, so that it never passes for an empty one. */
export interface Fault extends Placed {
  item?: undefined;
  fault: string;
}

/** A row of a tab that is not about items. It says for itself how it looks and what the keys do. */
export interface Guest {
  id: string;
  name: string;
  item?: undefined;
  fault?: undefined;
  /** What a search looks in. Without it the row always stays. */
  text?: string;
  line(columns: number, now: number): Line;
  panel(columns: number): Panel;
  choices(): Choice[];
}

/** A key that works on one row. */
export interface Choice {
  key: string;
  /** Without one, it is not in the legend. */
  label?: string;
  take(): void | Promise<void>;
}

export type Row = Entry | Fault | Guest;

export const isGuest = (row: Row): row is Guest => "panel" in row;

/** Every project's items at one moment. */
export interface Board {
  /** Open and closed, the most urgent first. */
  entries: Entry[];
  faults: Fault[];
  counts: Counts;
}

export interface BoardListener {
  onBoard(board: Board): void;
  onArrivals(items: Item[], project: Project): void;
}

const placed = (project: Project, id = ""): Placed => ({
  id: `${project.key}/${id}`,
  project,
  name: projectName(project.path),
});

export const entryOf = (project: Project, item: Item): Entry => ({ ...placed(project, item.id), item });

/** Where the item goes among entries that are in order. Sorting them all again would be most of a write's cost. */
function placeFor(item: Item, entries: Entry[]): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byUrgency((entries[middle] as Entry).item, item) > 0) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface LiveBoard {
  /** Resolves once a board that was read after this call has been handed over. */
  refresh(): Promise<void>;
  stop(): Promise<void>;
}

/** A project as it was last seen. */
type Known = Listed & { deadline: number; isNamesake: boolean };

export async function followBoard(store: LiveStore, { onBoard, onArrivals }: BoardListener): Promise<LiveBoard> {
  const waiting: (() => void)[] = [];
  let known: Map<string, Known> | undefined;
  let entries: Entry[] = [];

  const everything = (): Promise<Listed[]> =>
    store.projects().catch((error) => [{ project: { key: "", path: "The inbox" }, fault: messageOf(error) }]);

  /** The very object as before, unless the list has changed or time alone has changed it. */
  function knownOf(listed: Listed, isNamesake: boolean, now: number): Known {
    const last = known?.get(listed.project.key);
    const isSame = last && last.inbox === listed.inbox && last.fault === listed.fault && last.isNamesake === isNamesake;
    if (isSame && last.deadline > now) return last;
    return { ...listed, isNamesake, deadline: nextDeadline(listed.inbox?.items ?? [], now) ?? Infinity };
  }

  function take(projects: Known[], now: number): void {
    const before = known;
    const changed = projects.filter((each) => each !== before?.get(each.project.key));
    if (changed.length === 0 && projects.length === before?.size) return;
    known = new Map(projects.map((each) => [each.project.key, each]));
    const unchanged = new Set(projects.filter((each) => !changed.includes(each)).map(({ project }) => project));

    entries = entries.filter(({ project }) => unchanged.has(project));
    for (const { project, inbox, isNamesake } of changed) {
      for (const item of inbox?.items ?? [])
        entries.splice(placeFor(item, entries), 0, { ...entryOf(project, item), isNamesake });
    }
    const items = entries.map(({ item }) => item);
    const faults = projects.flatMap(({ project, fault }) => (fault ? { ...placed(project), fault } : []));
    onBoard({ entries, faults, counts: countsOf(items, now) });

    for (const { project, inbox } of before ? changed : []) {
      const arrivals = inbox ? arrivalsIn(inbox, before?.get(project.key)?.inbox ?? emptyInbox(project.path), now) : [];
      if (arrivals.length > 0) onArrivals(arrivals, project);
    }
  }

  const { nudge, stop } = await follow(store, undefined, async () => {
    const served = waiting.splice(0);
    const listed = await everything();
    const now = Date.now();
    const namesakes = namesakesIn(listed);
    const projects = listed.map((each) => knownOf(each, namesakes.has(each.project.key), now));
    take(projects, now);
    for (const resolve of served) resolve();
    const next = Math.min(...projects.map(({ deadline }) => deadline));
    return next === Infinity ? undefined : next;
  });

  const refresh = (): Promise<void> =>
    new Promise((resolve) => {
      waiting.push(resolve);
      nudge();
    });
  return { refresh, stop };
}
