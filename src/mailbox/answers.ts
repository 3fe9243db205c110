import { waitFor } from "../database/wait.ts";
import { ignoreError } from "../inbox/debug.ts";
import { type Inbox, type Item, isOpen, timeOf } from "../inbox/item.ts";
import { DAY, SECOND } from "../inbox/limits.ts";
import { isInUndoWindow } from "../inbox/rules/delivery.ts";
import { follow } from "../local/follow.ts";
import { type Mailbox, scoped } from "./context.ts";
import {
  createItem,
  deleteQuestion,
  isObsolete,
  type MailboxQuestion,
  type StoredRequest,
  senderActorOf,
  storedRequestOf,
} from "./questions.ts";
import { sendReply } from "./reply.ts";

/** Watches the items that agents' questions created, and turns the person's answers into replies. */

/** How long after an answer the person can still withdraw it by reopening the item. */
const REOPENABLE_MS = 7 * DAY;

/** The longest wait. Codex abandons a call at 300 s, and messages that it fetched after that would be lost. */
const LONGEST_WAIT_MS = 295 * SECOND;

const questionsOf = ({ database, team }: Mailbox) =>
  database.read.selectFrom("mailbox_questions").selectAll().where("team", "=", team);

/** What one pass over the questions shares. */
interface CollectionPass {
  /** The lists by project key, so that each is read once. */
  lists: Map<string, Promise<Inbox>>;
  /** Whether to skip the archive for a question whose answer has been sent already. */
  skipsArchive: boolean;
}

/** Caches archive look-ups for each list that was read. An archive changes only when its list does. */
const archived = new WeakMap<Inbox, Map<number, Item | undefined>>();

async function itemOf(
  { store }: Mailbox,
  { project }: StoredRequest,
  question: MailboxQuestion,
  { lists, skipsArchive }: CollectionPass,
) {
  const { item_id, item_n, told_at } = question;
  const reading = lists.get(project.key) ?? store.read(project);
  lists.set(project.key, reading);
  const inbox = await reading;
  const live = inbox.items.find(({ id }) => id === item_id);
  if (live || item_n === null || (skipsArchive && told_at !== null)) return live;

  const found = archived.get(inbox) ?? new Map<number, Item | undefined>();
  if (!found.has(item_n)) archived.set(inbox, found.set(item_n, await store.find(project, item_n)));
  const item = found.get(item_n);
  return item?.id === item_id ? item : undefined;
}

/**
 * Deletes the question if another has the same item, and returns whether it did. The lock keeps two questions from both
 * being deleted at once.
 */
const deleteIfItemIsShared = (mailbox: Mailbox, question: MailboxQuestion): Promise<boolean> =>
  mailbox.database.write([`${scoped(mailbox)} item ${question.item_id}`], async (transaction) => {
    const other = await transaction.sql
      .selectFrom("mailbox_questions")
      .select("id")
      .where((row) => row.and({ team: question.team, item_id: question.item_id }))
      .where("id", "!=", question.id)
      .executeTakeFirst();
    if (other) await deleteQuestion(transaction, question);
    return other !== undefined;
  });

/** Deletes a question and drops its item, unless another sender or conversation still waits for that item. */
async function withdraw(
  mailbox: Mailbox,
  stored: StoredRequest,
  question: MailboxQuestion,
  item: Item | undefined,
): Promise<void> {
  if (item && isOpen(item) && !item.askers) {
    if (await deleteIfItemIsShared(mailbox, question)) return;
    const words = "Its sender no longer waits for an answer.";
    const drop = { type: "close" as const, numbers: [item.n], status: "dropped" as const, words };
    await mailbox.store.dispatch(stored.project, drop, senderActorOf(stored, question));
  }
  await mailbox.database.write([], (transaction) => deleteQuestion(transaction, question));
}

/**
 * Sends the reply, withdraws the question or creates its item, whichever is due. While an answer can still be undone,
 * it returns the time at which to check again.
 */
async function syncQuestion(
  mailbox: Mailbox,
  question: MailboxQuestion,
  pass: CollectionPass,
): Promise<number | undefined> {
  const stored = storedRequestOf(mailbox, question);
  if (mailbox.store.locationOf(stored.project) !== question.list) return;
  const item = await itemOf(mailbox, stored, question, pass);
  const now = Date.now();
  const { told_at } = question;
  if (item && isInUndoWindow(item, now)) return timeOf(item.undoUntil);
  if (item && (isOpen(item) ? null : timeOf(item.closedAt)) !== told_at) await sendReply(mailbox, question, item);
  else if (
    told_at === null ? await isObsolete(mailbox, mailbox.database.read, question) : now - told_at > REOPENABLE_MS
  ) {
    await withdraw(mailbox, stored, question, item);
  } else if (question.item_id === null) await createItem(mailbox, question);
  return undefined;
}

/**
 * Turns the person's answers into replies, for one sender or for all. Any process may do this, so an answer arrives
 * even after the asking process has exited. A list that cannot be read delays only its own questions, and the surfaces
 * report that list's error.
 */
export async function collectAnswers(mailbox: Mailbox, asker?: string, { skipsArchive = false } = {}) {
  const all = questionsOf(mailbox);
  const questions = await (asker === undefined ? all : all.where("asker", "=", asker)).execute();
  const unbound = { ...mailbox, boundTo: undefined };
  const times: number[] = [];
  const pass: CollectionPass = { lists: new Map(), skipsArchive };
  for (const question of questions) {
    times.push(
      (await syncQuestion(unbound, question, pass).catch(ignoreError("pass on an answer to the mailbox"))) ?? Infinity,
    );
  }
  const nextCheckAt = Math.min(...times);
  return { count: questions.length, nextCheckAt: nextCheckAt === Infinity ? undefined : nextCheckAt };
}

/**
 * Collects answers whenever a list changes, until it is stopped. It skips the archive, because reopening moves an item
 * back into its list. Changes made while nothing was watching are found by the sender's next read, or by `cleanUp`.
 */
export function followAnswers(mailbox: Mailbox, asker?: string) {
  const collect = () =>
    collectAnswers(mailbox, asker, { skipsArchive: true }).catch(ignoreError("read the mailbox's questions"));
  return follow(mailbox.store, undefined, async () => (await collect())?.nextCheckAt);
}

/**
 * Waits on a topic until `check` returns something. Meanwhile it turns the person's answers to `asker` into replies.
 */
export async function waitWithAnswers<Found>(
  mailbox: Mailbox,
  { topic, asker, seconds }: { topic: string; asker: string | undefined; seconds: number },
  check: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const isAsking = asker !== undefined && (await collectAnswers(mailbox, asker)).count > 0;
  const following = isAsking && seconds > 0 ? await followAnswers(mailbox, asker) : undefined;
  try {
    const ms = Math.min(seconds * SECOND, LONGEST_WAIT_MS);
    return await waitFor(mailbox.database, topic, { ms, signal: mailbox.signal }, check);
  } finally {
    await following?.stop();
  }
}
