/** What the person has chosen to look at: a section, perhaps one project, and perhaps a search. */

import { computed, signal } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import { type Item, isOpen, isSnoozed } from "../../inbox/item.ts";
import { projectName } from "../../inbox/view/names.ts";
import {
  agentSearchTextOf,
  closedPromptSearchTextOf,
  searchTextOf,
  waitSearchTextOf,
  wordsIn,
} from "../../inbox/view/search.ts";
import { projects } from "./projects.ts";
import type { Listed } from "./targets.ts";

export const SECTION_LABELS = { waiting: "Waiting", agents: "Agents", snoozed: "Snoozed", history: "History" };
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

/** The section that lists it. */
export function sectionListing(listed: Listed, now: number): Section {
  if ("item" in listed) return sectionOf(listed.item, now);
  return "wait" in listed ? "waiting" : "agent" in listed ? "agents" : "history";
}

function textOf(listed: Listed): string {
  if ("item" in listed) return searchTextOf(listed.item, projectName(listed.project.path));
  if ("wait" in listed) return waitSearchTextOf(listed.wait);
  if ("agent" in listed) return agentSearchTextOf(listed.agent);
  return closedPromptSearchTextOf(listed.conversation, listed.closedPrompt);
}

export const matchesSearch = (listed: Listed): boolean =>
  searchWords.value.every((word) => textOf(listed).includes(word));

export const chosenProjects = computed(() => projects.value?.filter(isInChosenProject) ?? []);
