import { computed } from "@preact/signals";
import type { Project } from "../../inbox/project.ts";
import { namesakesIn, projectName, subjectOf } from "../../inbox/view/names.ts";
import type { Entry } from "./list.ts";
import { projects } from "./projects.ts";

/** It goes by way of a string, so that a write to one list does not draw every card again. */
const listed = computed(() => JSON.stringify([...namesakesIn(projects.value ?? [])]));
const namesakes = computed(() => new Map<string, string>(JSON.parse(listed.value)));

/** A project's name, told apart from those of the page's other projects. */
export const nameOnPage = ({ key, path }: Project): string => namesakes.value.get(key) ?? projectName(path);

export const subjectOnPage = (entry: Entry): string => subjectOf(entry, nameOnPage(entry.project));
