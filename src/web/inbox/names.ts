/** The names of projects and items as the page shows them. */

import { computed } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import type { Project } from "../../inbox/project.ts";
import { distinctNamesIn, projectName, subjectOf } from "../../inbox/view/names.ts";
import { conversations } from "../conversations/records.ts";
import { projects } from "./projects.ts";

/** Each project that has a list or a conversation, once. */
export const knownProjects = computed(() => {
  const running = conversations.value.filter(
    ({ hasExited, isDismissed, fault }) => !hasExited && !isDismissed && !fault,
  );
  return [
    ...new Map([...running, ...(projects.value ?? [])].map(({ project }) => [project.key, { project }])).values(),
  ];
});

/** The names pass through a string, so that a write to one list does not redraw every card. */
const distinctNamesJson = computed(() => JSON.stringify([...distinctNamesIn(knownProjects.value)]));
const distinctNames = computed(() => new Map<string, string>(JSON.parse(distinctNamesJson.value)));

/** A project's name, told apart from those of the page's other projects. */
export const nameOnPage = ({ key, path }: Project): string => distinctNames.value.get(key) ?? projectName(path);

/** An item's name on the page, as in "shop #3". */
export const subjectOnPage = (target: Target): string => subjectOf(target, nameOnPage(target.project));
