import { waitFor } from "../database/wait.ts";
import { roleOf } from "../inbox/actor.ts";
import { verdict } from "../inbox/agents/telling.ts";
import { type Inbox, type Item, isOpen, timeOf } from "../inbox/item.ts";
import { DAY, SECOND } from "../inbox/limits.ts";
import { isHeld } from "../inbox/rules/delivery.ts";
import { follow } from "../local/follow.ts";
import { type Change, type Mailbox, scoped } from "./context.ts";
import { KEPT_MS } from "./limits.ts";
import { messagesOf, move, statusOf } from "./message.ts";
import { INBOX, USER } from "./names.ts";
import { post } from "./post.ts";
import { type Ask, askerAt, askOf, forgetQuestion, type Question, raise, updateQuestion } from "./questions.ts";
import { advance, partsOf, requireTask } from "./task.ts";

/** How long after an answer the person can still withdraw it by reopening the item. */
const REOPENABLE_MS = 7 * DAY;

/** Codex gives up on a call at 300 s, and whatever the call fetched after that would be lost. */
const LONGEST_WAIT_MS = 295 * SECOND;

const WITHDRAWN = "The item was reopened: the earlier answer is withdrawn. Stop relying on it, and wait.";

const questionsOf = ({ database, team }: Mailbox) =>
  database.read.selectFrom("mailbox_questions").selectAll().where("team", "=", team);

/** The person's own words stand alone. Anything else is told as what it was. */
function replyTo(item: Item): { sender: string; body: string } {
  if (isOpen(item)) return { sender: INBOX, body: WITHDRAWN };
  if (roleOf(item.closedBy) !== "person") return { sender: INBOX, body: verdict(item) };
  return { sender: USER, body: item.status === "done" && item.note ? item.note : verdict(item) };
}

/** Says whether that is all the telling needed: an A2A caller follows its task, and reads no mailbox. */
async function moveTask(mailbox: Mailbox, change: Change, id: string, item: Item): Promise<boolean> {
  const task = await requireTask(mailbox, change.sql, id);
  const { sender, body } = replyTo(item);
  const parts = partsOf(body);
  // The requester is the person here, so nobody else's words may stand as the requester's.
  const kind = sender === USER ? "user" : "agent";
  if (task.to_agent !== USER) await advance(mailbox, change, task, "working", [{ kind, parts }]);
  else {
    const status = item.status === "done" && roleOf(item.closedBy) !== "agent" ? "completed" : "failed";
    await advance(mailbox, change, task, status, [
      { kind: "agent", parts },
      { kind: "artifact", parts },
    ]);
  }
  return task.came_by_a2a === 1;
}

/** Of all the processes that see one closing or reopening, one sends the reply. */
function tell(mailbox: Mailbox, question: Question, item: Item): Promise<void> {
  const { task_id, message_id, told_at: before } = question;
  return mailbox.database.write(task_id ? [scoped(mailbox, "task", task_id)] : [], async (change) => {
    const claimed = await updateQuestion(change, question)
      .set({ told_at: isOpen(item) ? null : timeOf(item.closedAt) })
      .where("told_at", before === null ? "is" : "=", before)
      .returning("is_moot")
      .executeTakeFirst();
    if (!claimed) return;
    const isTold = task_id && !claimed.is_moot && (await moveTask(mailbox, change, task_id, item));
    const asked = await messagesOf(mailbox, change.sql)
      .select(["seq", "thread_id"])
      .where("id", "=", message_id)
      .executeTakeFirst();
    if (asked) await move(mailbox, change, [asked.seq], { status: "acked" });
    const { sender, body } = replyTo(item);
    const letter = {
      sender,
      recipient: question.asker,
      subject: `Re: ${item.title}`,
      body: before !== null && !isOpen(item) ? `The earlier answer is withdrawn. ${body}` : body,
      priority: "high",
      thread_id: asked?.thread_id ?? task_id ?? undefined,
      in_reply_to: message_id ?? undefined,
      ttl_seconds: KEPT_MS / SECOND,
    } as const;
    if (!isTold) await post(mailbox, change, letter, "bury");
    // From here on the question is about a message only: its task has had its answer.
    await updateQuestion(change, question).set({ task_id: null, is_moot: 0 }).execute();
  });
}

async function isMoot(mailbox: Mailbox, { is_moot, message_id, told_at }: Question): Promise<boolean> {
  if (is_moot || told_at !== null || message_id === null) return is_moot === 1;
  const asked = messagesOf(mailbox, mailbox.database.read)
    .select(["status", "expires_at"])
    .where("id", "=", message_id);
  const row = await asked.executeTakeFirst();
  return !row || ["cancelled", "expired"].includes(statusOf(row, Date.now()));
}

/** One look at some questions. */
interface Round {
  /** By project, each read once. */
  lists: Map<string, Promise<Inbox>>;
  /** An answer that was told stands, unless its item is in the live list. */
  skipsArchive: boolean;
}

/** An archive changes only together with its list, so what was found there holds for as long as that list does. */
const archived = new WeakMap<Inbox, Map<number, Item | undefined>>();

async function itemOf({ store }: Mailbox, { project }: Ask, question: Question, { lists, skipsArchive }: Round) {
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

/** The item goes too, unless someone else asked the same and still waits. */
async function withdraw(mailbox: Mailbox, ask: Ask, question: Question, item: Item | undefined): Promise<void> {
  const askers = await questionsOf(mailbox).where("item_id", "=", question.item_id).execute();
  if (item && isOpen(item) && !item.askers && askers.length === 1) {
    const words = "Its sender no longer waits for an answer.";
    const drop = { type: "close" as const, numbers: [item.n], status: "dropped" as const, words };
    await mailbox.store.dispatch(ask.project, drop, askerAt(ask, question));
  }
  await mailbox.database.write([], (change) => forgetQuestion(change, question));
}

/** Brings one question and its item into step. Returns when to look again, if time alone will change it. */
async function settle(mailbox: Mailbox, question: Question, round: Round): Promise<number | undefined> {
  const ask = askOf(mailbox, question);
  if (mailbox.store.locationOf(ask.project) !== question.list) return;
  const item = await itemOf(mailbox, ask, question, round);
  const now = Date.now();
  const { told_at } = question;
  if (item && isHeld(item, now)) return timeOf(item.undoUntil);
  if (item && (isOpen(item) ? null : timeOf(item.closedAt)) !== told_at) await tell(mailbox, question, item);
  else if (told_at === null ? await isMoot(mailbox, question) : now - told_at > REOPENABLE_MS) {
    await withdraw(mailbox, ask, question, item);
  } else if (question.item_id === null) await raise(mailbox, question);
  return undefined;
}

/**
 * Turns the person's answers into replies, for one asker or for all. Any process may do it, so an answer outlives the
 * process that asked. An inbox that cannot be read holds up only its own questions, and says so where it is shown.
 */
export async function collectAnswers(mailbox: Mailbox, asker?: string, { skipsArchive = false } = {}) {
  const all = questionsOf(mailbox);
  const questions = await (asker === undefined ? all : all.where("asker", "=", asker)).execute();
  const unbound = { ...mailbox, boundTo: undefined };
  const times: number[] = [];
  const round: Round = { lists: new Map(), skipsArchive };
  for (const question of questions) {
    times.push((await settle(unbound, question, round).catch(() => undefined)) ?? Infinity);
  }
  const lookAt = Math.min(...times);
  return { count: questions.length, lookAt: lookAt === Infinity ? undefined : lookAt };
}

/**
 * Collects answers as they are given, until it is stopped. Reopening brings an item out of the archive, so it need not
 * look there at every write. What happened while nobody followed is found by the asker's next read, or by `tidy`.
 */
export function followAnswers(mailbox: Mailbox, asker?: string) {
  const collect = () => collectAnswers(mailbox, asker, { skipsArchive: true }).catch(() => undefined);
  return follow(mailbox.store, undefined, async () => (await collect())?.lookAt);
}

/** Waits on a topic until `look` finds something, and meanwhile carries the person's answers to `asker`. */
export async function waitWithAnswers<Found>(
  mailbox: Mailbox,
  { topic, asker, seconds }: { topic: string; asker: string | undefined; seconds: number },
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const isAsking = asker !== undefined && (await collectAnswers(mailbox, asker)).count > 0;
  const following = isAsking && seconds > 0 ? await followAnswers(mailbox, asker) : undefined;
  try {
    const ms = Math.min(seconds * SECOND, LONGEST_WAIT_MS);
    return await waitFor(mailbox.database, topic, { ms, signal: mailbox.signal }, look);
  } finally {
    await following?.stop();
  }
}
