import type { Conversation } from "../inbox/conversations/conversation.ts";
import { messageOf } from "../inbox/error.ts";
import { byUrgency, emptyInbox, type Inbox, type Item } from "../inbox/item.ts";
import type { Project } from "../inbox/project.ts";
import { nextDeadline } from "../inbox/rules/delivery.ts";
import type { LiveStore, ProjectListing } from "../inbox/store.ts";
import { agentsIn } from "../inbox/view/agents.ts";
import { arrivalsIn, type Counts, countsOf } from "../inbox/view/list-contents.ts";
import { distinctNamesIn } from "../inbox/view/names.ts";
import { countsWith } from "../inbox/view/waits.ts";
import { follow } from "../local/follow.ts";
import { type FaultRow, faultRowOf, type ItemRow, itemRowOf } from "./row.ts";

/** Watches every project's list, and keeps one sorted snapshot of their items for the full-screen inbox. */

/** Every project's items at one moment. */
export interface ItemsSnapshot {
  inboxes: Inbox[];
  /** Open and closed, the most urgent first. */
  itemRows: ItemRow[];
  faults: FaultRow[];
  counts: Counts;
}

/** The items together with the conversations. Its counts and faults cover both. */
export interface Snapshot extends ItemsSnapshot {
  conversations: readonly Conversation[];
  /** Those that have a row in the Agents tab, in order. */
  agents: Conversation[];
  conversationsFault?: FaultRow;
}

export const NO_ITEMS: ItemsSnapshot = { inboxes: [], itemRows: [], faults: [], counts: countsOf([], 0) };

export function snapshotOf(items: ItemsSnapshot, conversations: readonly Conversation[], fault?: string): Snapshot {
  const conversationsFault = fault === undefined ? undefined : faultRowOf({ key: "agents", path: "Agents" }, fault);
  return {
    ...items,
    conversations,
    conversationsFault,
    agents: agentsIn(conversations, items.inboxes),
    faults: conversationsFault ? [...items.faults, conversationsFault] : items.faults,
    counts: countsWith(items.counts, conversations),
  };
}

export interface SnapshotListener {
  onSnapshot(snapshot: ItemsSnapshot): void;
  onArrivals(items: Item[], project: Project): void;
}

/** The index at which the item belongs among rows that are in order. Sorting them all again would be most of a write's cost. */
function insertionIndexOf(item: Item, itemRows: ItemRow[]): number {
  let [low, high] = [0, itemRows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byUrgency((itemRows[middle] as ItemRow).item, item) > 0) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface SnapshotWatcher {
  /** Resolves once a snapshot that was read after this call has been reported. */
  refresh(): Promise<void>;
  stop(): Promise<void>;
}

/** A project as it was last seen. */
type SeenProject = ProjectListing & { deadline: number; hasDuplicateName: boolean };

/** Reads every project now and after each change, and reports each snapshot that differs from the last. */
export async function watchSnapshots(
  store: LiveStore,
  { onSnapshot, onArrivals }: SnapshotListener,
): Promise<SnapshotWatcher> {
  const waiting: (() => void)[] = [];
  let seen: Map<string, SeenProject> | undefined;
  let itemRows: ItemRow[] = [];

  const readProjects = (): Promise<ProjectListing[]> =>
    store.projects().catch((error) => [{ project: { key: "", path: "The inbox" }, fault: messageOf(error) }]);

  /** The same object as last time, unless the list has changed, or a hold or a snooze in it has run out. */
  function seenProjectOf(listed: ProjectListing, hasDuplicateName: boolean, now: number): SeenProject {
    const last = seen?.get(listed.project.key);
    const isSame =
      last && last.inbox === listed.inbox && last.fault === listed.fault && last.hasDuplicateName === hasDuplicateName;
    if (isSame && last.deadline > now) return last;
    return { ...listed, hasDuplicateName, deadline: nextDeadline(listed.inbox?.items ?? [], now) ?? Infinity };
  }

  function report(projects: SeenProject[], now: number): void {
    const before = seen;
    const changed = projects.filter((each) => each !== before?.get(each.project.key));
    if (changed.length === 0 && projects.length === before?.size) return;
    seen = new Map(projects.map((each) => [each.project.key, each]));
    const unchanged = new Set(projects.filter((each) => !changed.includes(each)).map(({ project }) => project));

    itemRows = itemRows.filter(({ project }) => unchanged.has(project));
    for (const { project, inbox, hasDuplicateName } of changed) {
      for (const item of inbox?.items ?? [])
        itemRows.splice(insertionIndexOf(item, itemRows), 0, { ...itemRowOf(project, item), hasDuplicateName });
    }
    const items = itemRows.map(({ item }) => item);
    const faults = projects.flatMap(({ project, fault }) => (fault ? faultRowOf(project, fault) : []));
    const inboxes = projects.flatMap(({ inbox }) => inbox ?? []);
    onSnapshot({ inboxes, itemRows, faults, counts: countsOf(items, now) });

    for (const { project, inbox } of before ? changed : []) {
      const arrivals = inbox ? arrivalsIn(inbox, before?.get(project.key)?.inbox ?? emptyInbox(project.path), now) : [];
      if (arrivals.length > 0) onArrivals(arrivals, project);
    }
  }

  const { refresh: reload, stop } = await follow(store, undefined, async () => {
    const served = waiting.splice(0);
    const listed = await readProjects();
    const now = Date.now();
    const distinctNames = distinctNamesIn(listed);
    const projects = listed.map((each) => seenProjectOf(each, distinctNames.has(each.project.key), now));
    report(projects, now);
    for (const resolve of served) resolve();
    const next = Math.min(...projects.map(({ deadline }) => deadline));
    return next === Infinity ? undefined : next;
  });

  const refresh = (): Promise<void> =>
    new Promise((resolve) => {
      waiting.push(resolve);
      reload();
    });
  return { refresh, stop };
}
