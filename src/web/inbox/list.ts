import { batch, computed, effect, signal } from "@preact/signals";
import { byUrgency, type Item, isOpen, isSnoozed } from "../../inbox/item.ts";
import type { Project } from "../../inbox/project.ts";
import { isHeld } from "../../inbox/rules/delivery.ts";
import { searchTextOf, wordsIn } from "../../inbox/view/search.ts";
import { projectName } from "../../inbox/view/view.ts";
import { now } from "../clock.ts";
import { projects } from "./projects.ts";

/** Which items are on screen, which of them is selected, and what has been typed on them. */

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
/** Replies that have not been sent, by item. They outlive their rows, and a lost connection. */
export const drafts = signal<Record<string, string>>({});

export function setDraft({ id }: Item, text: string): void {
  const { [id]: _, ...others } = drafts.value;
  drafts.value = text ? { ...others, [id]: text } : others;
}

/** It goes by way of a string, so that a keystroke changes nothing that depends on it. */
const draftedList = computed(() => JSON.stringify(Object.keys(drafts.value).sort()));
export const draftedIds = computed(() => new Set<string>(JSON.parse(draftedList.value)));

const textOf = ({ project, item }: Entry): string => searchTextOf(item, projectName(project.path));

export function matching(all: Entry[]): Entry[] {
  const words = wordsIn(query.value);
  return words.length === 0 ? all : all.filter((entry) => words.every((word) => textOf(entry).includes(word)));
}

export const chosenProjects = computed(
  () => projects.value?.filter(({ project }) => (projectKey.value ?? project.key) === project.key) ?? [],
);

const sorted = computed(() =>
  chosenProjects.value
    .flatMap(({ project, inbox }) => inbox?.items.map((item) => ({ project, item })) ?? [])
    .sort((a, b) => byUrgency(a.item, b.item)),
);

/** A closed item keeps its place while it can be undone. So does any item with a reply that has not been sent. */
export const entries = computed((): Entry[] => {
  const time = now.value;
  const drafted = draftedIds.value;
  const isShelved = {
    waiting: (item: Item) => drafted.has(item.id) || (isOpen(item) ? !isSnoozed(item, time) : isHeld(item, time)),
    snoozed: (item: Item) => isSnoozed(item, time),
    history: () => false,
  }[shelf.value];
  return matching(sorted.value.filter(({ item }) => isShelved(item)));
});

export const selected = computed(() => entries.value.find(({ item }) => item.id === selectedId.value));

export function select(id: string | undefined): void {
  const at = entries.peek().findIndex(({ item }) => item.id === id);
  batch(() => {
    selectedId.value = id;
    drawn.value = Math.max(drawn.peek(), at + PAGE / 2);
  });
}

/** The id of the next open item in that direction. With nothing selected, the first from that end. */
export function neighbour(step: 1 | -1): string | undefined {
  const all = step > 0 ? entries.peek() : entries.peek().toReversed();
  return all.slice(all.indexOf(selected.peek() as Entry) + 1).find(({ item }) => isOpen(item))?.item.id;
}

effect(() => {
  [shelf.value, projectKey.value, query.value];
  drawn.value = PAGE;
});
