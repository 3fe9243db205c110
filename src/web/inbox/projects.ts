import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../../inbox/error.ts";
import { MINUTE, SECOND } from "../../inbox/limits.ts";
import type { Project } from "../../inbox/project.ts";
import type { Action, Change } from "../../inbox/rules/action.ts";
import { nextDeadline } from "../../inbox/rules/delivery.ts";
import { serially } from "../../inbox/serial.ts";
import type { Listed } from "../../inbox/store.ts";
import { countsOf } from "../../inbox/view/view.ts";
import { now, tick } from "../clock.ts";
import { hash } from "../route.ts";
import { api, link, me, revisions } from "../session.ts";
import { draftedIds } from "./drafts.ts";

type Held = Listed & { revision: number; isWhole: boolean };

/** With more changed than this, asking for all makes the shorter request. */
const NAMED = 20;

/** Every project's list, kept in step with the event stream. Unknown until it has first loaded. */
export const projects = signal<Held[] | undefined>(undefined);
export const loadFault = signal("");

const allItems = computed(() => projects.value?.flatMap(({ inbox }) => inbox?.items ?? []) ?? []);
export const counts = computed(() => countsOf(allItems.value, now.value));

function hold(next: Held[] | undefined): void {
  batch(() => {
    projects.value = next;
    tick((time) => nextDeadline(allItems.peek(), time));
  });
}

const merged = (fresh: Held[]): Held[] => [
  ...new Map([...(projects.peek() ?? []), ...fresh].map((each) => [each.project.key, each])).values(),
];

/** The page asks for no item that closed before it was opened, until a push's link or a kept reply leads to one. */
let needsWhole = false;

const extent = (isWhole: boolean): string =>
  isWhole ? "" : `recent=${Math.ceil((Math.abs(Date.now() - performance.timeOrigin) + MINUTE) / SECOND)}`;

async function catchUp(): Promise<void> {
  const announced = revisions.peek().inbox;
  if (!announced) return;
  const isWhole = needsWhole;
  const usable = projects.peek()?.filter((each) => each.isWhole === isWhole);
  const held = new Map(usable?.map(({ project, revision }) => [project.key, revision]));
  const stale = Object.keys(announced).filter((key) => announced[key] !== held.get(key));
  const only = stale.length > NAMED ? "" : `&only=${stale.join()}`;
  const fresh = stale.length > 0 ? await api<Held[]>("GET", `projects?${extent(isWhole)}${only}`) : [];
  const all = merged(fresh.map((each) => ({ ...each, isWhole })));
  if (me.peek()) hold(all.filter(({ project }) => project.key in announced));
}

/** The stream says only that the lists cannot be read. A request hears why. */
const fault = computed(() => revisions.value["inbox-fault"]);
effect(() => {
  if (!fault.value) return;
  api("GET", "projects?only=").catch((error) => {
    loadFault.value = messageOf(error);
  });
});

/** Fetches the lists whose revision differs from the stream's, one request at a time. */
const sync = serially(async () => {
  try {
    await catchUp();
    loadFault.value = "";
  } catch (error) {
    loadFault.value = messageOf(error);
    setTimeout(() => link.peek() === "live" && sync(), 2 * SECOND);
  }
});

const announced = computed(() => revisions.value.inbox);
effect(() => {
  if (announced.value) sync();
  else untracked(() => hold(undefined));
});

/** The item that a push leads to. */
export const linkedId = computed(() => new URLSearchParams(hash.value.slice(1)).get("item"));

effect(() => {
  const wanted = [...draftedIds.value, ...(linkedId.value ? [linkedId.value] : [])];
  if (needsWhole || !projects.value || wanted.every((id) => allItems.value.some((item) => item.id === id))) return;
  needsWhole = true;
  sync();
});

/** Resolves once the change is stored, and shows it without waiting for the stream. */
export async function dispatch(project: Project, action: Action): Promise<Change> {
  const isWhole = needsWhole;
  const path = `projects/${project.key}/actions?${extent(isWhole)}`;
  const change = await api<Change & { revision: number }>("POST", path, { action });
  hold(merged([{ project, inbox: change.inbox, revision: change.revision, isWhole }]));
  sync();
  return change;
}
