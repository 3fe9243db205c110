/** What belongs in the list now, in its order. `rows.ts` decides when the screen catches up with it. */

import { computed } from "@preact/signals";
import { byUrgency, isOpen, isSnoozed, timeOf } from "../../inbox/item.ts";
import { isInUndoWindow } from "../../inbox/rules/delivery.ts";
import { hasRow } from "../../inbox/view/list-contents.ts";
import { now } from "../clock.ts";
import { allAgents, waitMatches } from "../conversations/listed.ts";
import { draftedIds } from "./drafts.ts";
import { isInChosenProject, matchesSearch, type Section, section } from "./filter.ts";
import { projects } from "./projects.ts";
import type { Listed } from "./targets.ts";

/** Every project's items, the most urgent first, without the closed ones that only History shows. */
const recentItems = computed(() =>
  (projects.value ?? [])
    .flatMap(({ project, inbox }) => inbox?.items.map((item) => ({ project, item })) ?? [])
    .filter(({ item }) => isOpen(item) || isInUndoWindow(item, now.peek()) || draftedIds.value.has(item.id))
    .sort((a, b) => byUrgency(a.item, b.item)),
);

const recentMatches = computed(() => recentItems.value.filter(matchesSearch));

/** The rows of a section that match the search, in every project. */
export function matchesIn(name: Exclude<Section, "history">): Listed[] {
  if (name === "agents") return allAgents.value.filter(matchesSearch);
  const [time, drafted] = [now.value, draftedIds.value];
  const matches = recentMatches.value;
  if (name === "waiting") {
    // A closed item stays in Waiting while it has an unsent reply, which would otherwise be lost from sight.
    const items = matches.filter(({ item }) => hasRow(item, time) || (!isOpen(item) && drafted.has(item.id)));
    return [...waitMatches.value.before, ...items, ...waitMatches.value.after];
  }
  return matches
    .filter(({ item }) => isSnoozed(item, time))
    .sort((a, b) => timeOf(a.item.snoozedUntil) - timeOf(b.item.snoozedUntil));
}

/** What Waiting, Agents or Snoozed lists. Empty while History is chosen. */
export const listedOpen = computed(() =>
  section.value === "history" ? [] : matchesIn(section.value).filter(isInChosenProject),
);
