import { effect, signal, untracked } from "@preact/signals";
import { explanationRequest } from "../../inbox/agents/telling.ts";
import type { Item } from "../../inbox/item.ts";
import { DAY, HOUR, MINUTE } from "../../inbox/limits.ts";
import type { Action } from "../../inbox/rules/action.ts";
import { spellDuration } from "../../inbox/view/durations.ts";
import type { Offer } from "../../inbox/view/offers.ts";
import { changedSince, isAsLeft, NOTHING_TO_UNDO, receiptOf, reopeningReceiptOf } from "../../inbox/view/receipts.ts";
import { isFailure } from "../backend.ts";
import { Copyable, copy } from "../parts/copy.tsx";
import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { tell, tellFault } from "../parts/toast.tsx";
import { api } from "../session.ts";
import { drafts, setDraft } from "./drafts.ts";
import { type Entry, select } from "./list.ts";
import { subjectOnPage } from "./names.ts";
import { dispatch, projects } from "./projects.ts";
import { forestalledBy, showsEffectOf } from "./receipts.ts";

/** The items that an action is on its way for. */
export const busyIds = signal<string[]>([]);

/** What this page has closed or snoozed, as it left it, the latest last. Another device's doings are not its to undo. */
let undoable: Entry[] = [];

/** The action that the server did not answer. It may have been stored all the same. */
const unanswered = signal<{ entry: Entry; action: Action } | undefined>(undefined);

const latestOf = ({ project, item }: Entry): Item | undefined =>
  projects.value?.find((each) => each.project.key === project.key)?.inbox?.items.find(({ id }) => id === item.id);

/** `entry` is as it was before the action, and `item` as it is after. */
function acknowledge(entry: Entry, action: Action, item: Item): void {
  const after = { ...entry, item };
  const isUndoable = action.type !== "reopen";
  undoable = [...undoable.filter((each) => each.item.id !== item.id), ...(isUndoable ? [after] : [])];
  // Words that were typed since are not the ones that went.
  if (action.type === "close" && action.words?.trim() === drafts.peek()[item.id]?.trim()) setDraft(item, "");
  const offers = { ...(action.type === "snooze" && { Change: () => openSnooze(after) }), Undo: undo };
  const subject = subjectOnPage(entry);
  tell(isUndoable ? { text: receiptOf(item, subject), offers } : { text: reopeningReceiptOf(entry.item, subject) });
}

effect(() => {
  const { entry, action } = unanswered.value ?? {};
  const item = entry && latestOf(entry);
  if (!entry || !action || !item || !showsEffectOf(action, entry.item, item)) return;
  unanswered.value = undefined;
  untracked(() => acknowledge(entry, action, item));
});

async function tellFailure(entry: Entry, action: Action, error: unknown): Promise<void> {
  if (isFailure(error, "unreachable")) {
    const text = `The server did not confirm ${subjectOnPage(entry)}.`;
    // Words may be edited meanwhile, so they go again from their own box.
    if (action.type === "close" && action.words) tellFault(`${text} Your reply is kept, to send again.`);
    else tell({ text, isFault: true, offers: { "Try again": () => act(entry, action) } });
    unanswered.value = { entry, action };
    return;
  }
  if (!isFailure(error, "conflict") || action.type === "reopen") return tellFault(error);
  const item = await api<Item>("GET", `projects/${entry.project.key}/items/${entry.item.n}`).catch(() => undefined);
  tellFault(item && item.status !== "open" ? forestalledBy({ ...entry, item }) : error);
}

/** Says how it went, and resolves with whether it was stored. */
async function act(entry: Entry, action: Action): Promise<boolean> {
  const { id } = entry.item;
  if (busyIds.value.includes(id)) return false;
  busyIds.value = [...busyIds.value, id];
  if (unanswered.value) tell(undefined);
  unanswered.value = undefined;
  try {
    const [item = entry.item] = (await dispatch(entry.project, action)).items;
    acknowledge(entry, action, item);
    return true;
  } catch (error) {
    await tellFailure(entry, action, error);
    return false;
  } finally {
    busyIds.value = busyIds.value.filter((each) => each !== id);
  }
}

async function reopen(entry: Entry): Promise<void> {
  if (await act(entry, { type: "reopen", numbers: [entry.item.n] })) select(entry.item.id);
}

/** Takes back the latest thing done here, and never an outcome that someone has given the item since. */
export async function undo(): Promise<void> {
  const entry = undoable.at(-1);
  if (!entry) return tell({ text: NOTHING_TO_UNDO });
  const item = latestOf(entry);
  if (item && isAsLeft(item, entry.item)) return reopen({ ...entry, item });
  undoable.pop();
  tellFault(changedSince(subjectOnPage(entry)));
}

const SNOOZES_MS = [30 * MINUTE, 2 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY];

export function openSnooze(entry: Entry): void {
  function snooze(forMs: number): void {
    closeDialog();
    void act(entry, { type: "snooze", numbers: [entry.item.n], forMs });
  }
  openDialog(
    `Snooze ${subjectOnPage(entry)} for how long?`,
    <div class="lengths">
      {SNOOZES_MS.map((forMs) => (
        <button key={forMs} type="button" onClick={() => snooze(forMs)}>
          {spellDuration(forMs)}
        </button>
      ))}
    </div>,
  );
}

export async function reply(entry: Entry): Promise<boolean> {
  const words = drafts.value[entry.item.id]?.trim();
  return Boolean(words) && act(entry, { type: "close", numbers: [entry.item.n], status: "done", words });
}

/** Resolves with whether the item was put away. Whatever has been typed goes along with an option, a Done or a Drop. */
export async function accept(entry: Entry, { verb, action, text, what }: Offer): Promise<boolean> {
  const { item } = entry;
  if (verb === "reopen") await reopen(entry);
  else if (action) return act(entry, action.type === "close" ? { ...action, words: drafts.value[item.id] } : action);
  if (text !== undefined) await copy(text, what);
  if (verb === "reply") document.getElementById(`reply-${item.id}`)?.focus();
  if (verb === "explain") {
    openDialog(
      `Explain ${subjectOnPage(entry)}`,
      <>
        <p>
          In the agent's conversation, type <code>/explain {item.n}</code> or paste this. It asks why, for the exact
          steps, and how you know it is done.
        </p>
        <Copyable text={explanationRequest(item)} what="the prompt" />
      </>,
    );
  }
  return false;
}
