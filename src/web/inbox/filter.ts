/** What the person has chosen to look at: a section, perhaps one project, and perhaps a search. */

import { computed, signal } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import { type Item, isOpen, isSnoozed } from "../../inbox/item.ts";
import { projectName } from "../../inbox/view/names.ts";
import { searchTextOf, wordsIn } from "../../inbox/view/search.ts";
import { projects } from "./projects.ts";

export const SECTION_LABELS = { waiting: "Waiting", snoozed: "Snoozed", history: "History" };
export type Section = keyof typeof SECTION_LABELS;
export const SECTIONS = Object.keys(SECTION_LABELS) as Section[];

export const section = signal<Section>("waiting");
export const projectKey = signal<string | undefined>(undefined);
export const query = signal("");

export const searchWords = computed(() => wordsIn(query.value));

export const sectionOf = (item: Item, now: number): Section =>
  isSnoozed(item, now) ? "snoozed" : isOpen(item) ? "waiting" : "history";

export const isInChosenProject = ({ project }: Pick<Target, "project">): boolean =>
  (projectKey.value ?? project.key) === project.key;

export const matchesSearch = ({ project, item }: Target): boolean =>
  searchWords.value.every((word) => searchTextOf(item, projectName(project.path)).includes(word));

export const chosenProjects = computed(() => projects.value?.filter(isInChosenProject) ?? []);
