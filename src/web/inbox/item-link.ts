/** Follows a link to one item (`#item=ID`), such as a push notification's. */

import { computed, effect } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import { type Item, isOpen } from "../../inbox/item.ts";
import { notePageUse } from "../parts/page-use.ts";
import { hideToast, showErrorToast } from "../parts/toast.tsx";
import { hash } from "../route.ts";
import { api, link } from "../session.ts";
import { linkedClosedItem } from "./history.ts";
import { projects, reloadProjects } from "./projects.ts";
import { sortRows } from "./rows.ts";
import { fold, selectedId, showItem } from "./selection.ts";

const NOT_FOUND =
  "The item in that link is not in this inbox. Its list may have been deleted, or be on another server.";

const linkedId = computed(() => new URLSearchParams(hash.value.slice(1)).get("item"));
const hasLoaded = computed(() => projects.value !== undefined);

function findLoaded(id: string): Target | undefined {
  for (const { project, inbox } of projects.peek() ?? []) {
    const item = inbox?.items.find((each) => each.id === id);
    if (item) return { project, item };
  }
}

/** The lists are loaded again first: a page that a push has just woken may not have heard of the item yet. */
async function findOnServer(id: string): Promise<Target | undefined> {
  await reloadProjects();
  const loaded = findLoaded(id);
  if (loaded) return loaded;
  const readable = projects.peek()?.filter(({ inbox }) => inbox) ?? [];
  const lookups = readable.map(async ({ project }) => {
    const items = await api<Item[]>("GET", `projects/${project.key}/history?${new URLSearchParams({ id })}`);
    return items.filter((item) => item.id === id).map((item) => ({ project, item }));
  });
  return (await Promise.all(lookups)).flat()[0];
}

async function openLinkedItem(id: string): Promise<void> {
  const loaded = findLoaded(id);
  // Until the item is found, no other may pass for it.
  if (!loaded) fold(selectedId.peek());
  const target = loaded ?? (await findOnServer(id));
  if (linkedId.peek() !== id) return;
  history.replaceState(null, "", "#inbox");
  hash.value = "#inbox";
  if (!target) return showErrorToast(NOT_FOUND);
  hideToast();
  linkedClosedItem.value = isOpen(target.item) ? undefined : target;
  sortRows();
  showItem(target, { scroll: "start", focus: "head" });
  // If the item turns out to have been closed meanwhile, its card stays and says so.
  notePageUse();
}

export function followItemLinks(): void {
  effect(() => {
    const id = linkedId.value;
    if (id === null || !hasLoaded.value) return;
    // A lookup that failed is tried again when the connection comes back.
    link.value;
    // Outside the effect, so that the lists have been sorted into rows.
    queueMicrotask(() => openLinkedItem(id).catch(showErrorToast));
  });
}
