import { batch, computed, effect, signal } from "@preact/signals";
import { byUrgency, type Item, isOpen, isSnoozed, timeOf } from "../../inbox/item.ts";
import type { Project } from "../../inbox/project.ts";
import { isHeld } from "../../inbox/rules/delivery.ts";
import { projectName } from "../../inbox/view/names.ts";
import { searchTextOf, wordsIn } from "../../inbox/view/search.ts";
import { hasRow } from "../../inbox/view/view.ts";
import { now } from "../clock.ts";
import { draftedIds } from "./drafts.ts";
import { projects } from "./projects.ts";

/** Which items are on screen, and which of them is selected. */

export interface Entry {
  project: Project;
  item: Item;
}

export const SHELVES = { waiting: "Waiting", snoozed: "Snoozed", history: "History" };

/** Rows are drawn this many at a time, as the end of the list comes into view. */
export const PAGE = 40;

export const shelf = signal<keyof typeof SHELVES>("waiting");
export const projectKey = signal<string | undefined>(undefined);
export const query = signal("");
export const drawn = signal(PAGE);
export const selectedId = signal<string | undefined>(undefined);
/** The closed items that History has fetched, the latest first. */
export const closed = signal<Entry[]>([]);

const textOf = ({ project, item }: Entry): string => searchTextOf(item, projectName(project.path));

function matching(all: Entry[]): Entry[] {
  const words = wordsIn(query.value);
  return words.length === 0 ? all : all.filter((entry) => words.every((word) => textOf(entry).includes(word)));
}

export const chosenProjects = computed(
  () => projects.value?.filter(({ project }) => (projectKey.value ?? project.key) === project.key) ?? [],
);

/** Without the closed items that only History shows, which are most of all. */
const sorted = computed(() =>
  chosenProjects.value
    .flatMap(({ project, inbox }) => inbox?.items.map((item) => ({ project, item })) ?? [])
    .filter(({ item }) => isOpen(item) || isHeld(item, now.peek()) || draftedIds.value.has(item.id))
    .sort((a, b) => byUrgency(a.item, b.item)),
);

/** A closed item keeps its place while it can be undone. So does any item with a reply that has not been sent. */
export const entries = computed((): Entry[] => {
  const time = now.value;
  const drafted = draftedIds.value;
  const those = (isShelved: (item: Item) => boolean) => sorted.value.filter(({ item }) => isShelved(item));
  const shelves = {
    waiting: () => those((item) => drafted.has(item.id) || hasRow(item, time)),
    snoozed: () =>
      those((item) => isSnoozed(item, time)).sort((a, b) => timeOf(a.item.snoozedUntil) - timeOf(b.item.snoozedUntil)),
    history: () => closed.value,
  };
  return matching(shelves[shelf.value]());
});

export const selected = computed(() => entries.value.find(({ item }) => item.id === selectedId.value));

export function select(id: string | undefined): void {
  const at = entries.peek().findIndex(({ item }) => item.id === id);
  batch(() => {
    selectedId.value = id;
    drawn.value = Math.max(drawn.peek(), at + PAGE / 2);
  });
}

/** The id of the next item in that direction, past any that has just closed. With nothing selected, the first from that end. */
export function neighbour(step: 1 | -1): string | undefined {
  const all = step > 0 ? entries.peek() : entries.peek().toReversed();
  return all
    .slice(all.indexOf(selected.peek() as Entry) + 1)
    .find(({ item }) => isOpen(item) || shelf.peek() === "history")?.item.id;
}

effect(() => {
  [shelf.value, projectKey.value, query.value];
  drawn.value = PAGE;
});
