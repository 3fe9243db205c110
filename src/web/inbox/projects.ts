import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import type { Project } from "../../inbox/project.ts";
import type { Action, Change } from "../../inbox/rules/action.ts";
import { nextDeadline } from "../../inbox/rules/delivery.ts";
import { serially } from "../../inbox/serial.ts";
import type { Listed } from "../../inbox/store.ts";
import { countsOf } from "../../inbox/view/view.ts";
import { now, tick } from "../clock.ts";
import { api, link, me, revisions } from "../session.ts";

type Held = Listed & { revision: number };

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

async function catchUp(): Promise<void> {
  const announced = revisions.peek().inbox;
  if (!announced) return;
  const held = new Map(projects.peek()?.map(({ project, revision }) => [project.key, revision]));
  const stale = Object.keys(announced).filter((key) => announced[key] !== held.get(key));
  const query = stale.length > NAMED ? "" : `?only=${stale.join()}`;
  const fresh = stale.length > 0 ? await api<Held[]>("GET", `projects${query}`) : [];
  if (me.peek()) hold(merged(fresh).filter(({ project }) => project.key in announced));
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

/** Resolves once the change is stored, and shows it without waiting for the stream. */
export async function dispatch(project: Project, action: Action): Promise<Change> {
  const change = await api<Change & { revision: number }>("POST", `projects/${project.key}/actions`, { action });
  hold(merged([{ project, inbox: change.inbox, revision: change.revision }]));
  sync();
  return change;
}
