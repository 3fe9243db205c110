import { computed } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import type { Project } from "../../inbox/project.ts";
import { namesakesIn, projectName, subjectOf } from "../../inbox/view/names.ts";
import { projects } from "./projects.ts";

/** The names pass through a string, so that a write to one list does not redraw every card. */
const namesakesJson = computed(() => JSON.stringify([...namesakesIn(projects.value ?? [])]));
const namesakes = computed(() => new Map<string, string>(JSON.parse(namesakesJson.value)));

/** A project's name, told apart from those of the page's other projects. */
export const nameOnPage = ({ key, path }: Project): string => namesakes.value.get(key) ?? projectName(path);

/** An item's name on the page, as in "shop #3". */
export const subjectOnPage = (target: Target): string => subjectOf(target, nameOnPage(target.project));
