import { signal } from "@preact/signals";
import { explanationRequest } from "../../inbox/agents/telling.ts";
import { messageOf } from "../../inbox/error.ts";
import type { Item } from "../../inbox/item.ts";
import type { Action } from "../../inbox/rules/action.ts";
import { excerpt } from "../../inbox/text.ts";
import { answerOf, durationOf, endingOf, type Offer } from "../../inbox/view/view.ts";
import { isFailure } from "../backend.ts";
import { Copyable, copy } from "../parts/copy.tsx";
import { openDialog } from "../parts/dialog.tsx";
import { tell, tellFault } from "../parts/toast.tsx";
import { api } from "../session.ts";
import { drafts, type Entry, select, setDraft } from "./list.ts";
import { dispatch } from "./projects.ts";

/** The items that an action is on its way for. */
export const busyIds = signal<string[]>([]);

/** What this page has closed or snoozed, the latest last. Another device's doings are not its to undo. */
const undoable: Entry[] = [];

function receiptOf(action: Action, item: Item): string {
  if (action.type === "snooze") return `Snoozed ${item.n} for ${durationOf(action.forMs)}`;
  if (action.type === "reopen") return `Reopened ${item.n}`;
  if (item.status === "dropped") return `Dropped ${item.n}`;
  return answerOf(item) ? `Answered ${item.n}: ${excerpt(answerOf(item), 60)}` : `Closed ${item.n}`;
}

async function explainFailure({ project, item }: Entry, action: Action, error: unknown): Promise<string> {
  if (isFailure(error, "unreachable")) return `${messageOf(error)} Try again when it is back.`;
  if (!isFailure(error, "conflict") || action.type === "reopen") return messageOf(error);
  const first = await api<Item>("GET", `projects/${project.key}/items/${item.n}`).catch(() => undefined);
  if (!first || first.status === "open") return messageOf(error);
  const words = answerOf(first) && `: “${excerpt(answerOf(first), 80)}”`;
  return `Item ${item.n} was already ${endingOf(first)}${words}. That stands; reopen it to change it.`;
}

/** Says how it went, and resolves with whether it was stored. */
async function act(entry: Entry, action: Action): Promise<boolean> {
  const { id } = entry.item;
  if (busyIds.value.includes(id)) return false;
  busyIds.value = [...busyIds.value, id];
  try {
    const [item = entry.item] = (await dispatch(entry.project, action)).items;
    if (action.type === "close") setDraft(item, "");
    if (action.type !== "reopen") undoable.push(entry);
    tell({ text: receiptOf(action, item), undo: action.type === "reopen" ? undefined : undo });
    return true;
  } catch (error) {
    tellFault(await explainFailure(entry, action, error));
    return false;
  } finally {
    busyIds.value = busyIds.value.filter((each) => each !== id);
  }
}

export async function reopen(entry: Entry): Promise<void> {
  if (!(await act(entry, { type: "reopen", numbers: [entry.item.n] }))) return;
  undoable.splice(0, Infinity, ...undoable.filter(({ item }) => item.id !== entry.item.id));
  select(entry.item.id);
}

export function undo(): void {
  const entry = undoable.pop();
  entry ? void reopen(entry) : tell({ text: "Nothing to undo here. Reopen an item from History." });
}

export async function reply(entry: Entry): Promise<boolean> {
  const words = drafts.value[entry.item.id]?.trim();
  return Boolean(words) && act(entry, { type: "close", numbers: [entry.item.n], status: "done", words });
}

/** Whatever has been typed goes along with an option, a Done or a Drop. */
export async function accept(entry: Entry, { verb, action, text }: Offer): Promise<boolean> {
  const { item } = entry;
  if (action) return act(entry, action.type === "close" ? { ...action, words: drafts.value[item.id] } : action);
  if (text !== undefined) await copy(text);
  if (verb === "reply") document.getElementById(`reply-${item.id}`)?.focus();
  if (verb === "explain") {
    openDialog(
      `Explain ${item.n}`,
      <>
        <p>
          In the agent's conversation, type <code>/explain {item.n}</code> or paste this. It asks why, for the exact
          steps, and how you know it is done.
        </p>
        <Copyable text={explanationRequest(item)} />
      </>,
    );
  }
  return false;
}
