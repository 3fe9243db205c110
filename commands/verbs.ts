import { explanationRequest } from "../src/inbox/agents/telling.ts";
import type { Arguments } from "../src/inbox/arguments.ts";
import { InboxError } from "../src/inbox/error.ts";
import { type Item, isOpen } from "../src/inbox/item.ts";
import type { Action, Close, ItemAction } from "../src/inbox/rules/action.ts";
import { isUndelivered } from "../src/inbox/rules/delivery.ts";
import { parseRequest } from "../src/inbox/rules/request.ts";
import { type Caller, dispatch, everyProject, requireItem } from "../src/inbox/store.ts";
import { excerpt, plural, someOf } from "../src/inbox/text.ts";
import { spellDuration } from "../src/inbox/view/durations.ts";
import { DEFAULT_SNOOZE_MS } from "../src/inbox/view/offers.ts";
import { addingReceiptOf, isUnanswered, NO_APPROVAL } from "../src/inbox/view/receipts.ts";
import type { Dialect } from "./dialect.ts";
import { parseSnooze, parseTarget, parseTargets } from "./grammar.ts";
import { allText, hintFor, historyText, itemText, listText } from "./listing.ts";

export interface Reply {
  /** For the person alone. */
  text: string;
  /** It shows other projects. A host that cannot keep it from the model must not show it at all. */
  isPrivate?: boolean;
  /** The items that were shown or changed. */
  items?: Item[];
  /** The closing or snooze that was stored, so that the host's undo key can take it back. */
  action?: ItemAction;
  /** For the model: the host sends it as a prompt. */
  prompt?: string;
}

export interface Verb {
  /** What follows the verb. */
  takes: string;
  summary: string;
  run(caller: Caller, typed: string, say: Dialect): Promise<Reply>;
}

export const HISTORY_LENGTH = 20;

/** One item by number and title, so that a slip of the finger shows; several by number. */
const named = (items: Item[], say: Dialect): string =>
  say.text(
    items.length === 1 ? `${items[0]?.n} (${excerpt(items[0]?.title ?? "", 60)})` : someOf(items.map((item) => item.n)),
  );

/** Words for an item that wants a secret are refused. Where the host has a masked field, the refusal points to it. */
async function rethrowWithSecretHint(
  error: unknown,
  { store, project }: Caller,
  action: Action,
  say: Dialect,
): Promise<never> {
  if (!(error instanceof InboxError && error.code === "invalid" && action.type === "close" && say.secretHint))
    throw error;
  const item = (await store.read(project)).items.find(({ n, envVar }) => envVar && action.numbers.includes(n));
  throw item ? new InboxError(error.code, `${error.message}\n${say.secretHint(item.n)}`) : error;
}

async function change(caller: Caller, action: Action, say: Dialect, did: string, more = ""): Promise<Reply> {
  const { items } = await dispatch(caller, action).catch((error) => rethrowWithSecretHint(error, caller, action, say));
  const answer = [items[0]?.choice, items[0]?.note].flatMap((words) => (words ? `: ${excerpt(words, 80)}` : []));
  const onItsWay = items.some(isUndelivered) ? " The agent that asked will be told." : "";
  const isAgents = action.type === "close" && caller.actor.role === "agent";
  const whose = isAgents ? " Recorded as an agent's doing, not as the user's answer." : "";
  const caveat = !isAgents && items.some(isUnanswered) ? NO_APPROVAL : "";
  return {
    items,
    action: "numbers" in action ? action : undefined,
    text: `${did} ${named(items, say)}${say.text(answer.join(""))}${more}${caveat}.${whose}${onItsWay}`,
  };
}

function closing(status: Close["status"], verb: string, did: string): Verb["run"] {
  return (caller, typed, say) => {
    const { numbers, words } = parseTargets(typed, say.spell(`${verb} 3`));
    return change(caller, { type: "close", numbers, status, words }, say, did);
  };
}

function refuseExtra(words: string, usage: string): void {
  if (words.trim() !== "") throw new InboxError("invalid", `That has too many words. Write it as ${usage}.`);
}

function itemNamed(caller: Caller, typed: string, usage: string): Promise<Item> {
  const { n, words } = parseTarget(typed, usage);
  refuseExtra(words, usage);
  return requireItem(caller, n);
}

/** `args` are `flag_for_user`'s. */
export async function add(caller: Caller, args: Arguments, say: Dialect): Promise<Reply> {
  const request = parseRequest(args, caller.actor.checkout);
  const { items, effect } = await dispatch(caller, { type: "flag", id: crypto.randomUUID(), request });
  const item = items.slice(0, 1);
  return { items: item, text: `${addingReceiptOf(effect, named(item, say))}.` };
}

/** Everything that a person can type, once, for every host and the shell. */
export const VERBS = {
  list: {
    takes: "",
    summary: "Show this project's open items in full",
    async run({ store, project }, typed, say) {
      refuseExtra(typed, `${say.spell("list")}, ${say.spell("all")} or ${say.spell("history")}`);
      return { text: listText(await store.read(project), say, Date.now()) };
    },
  },
  all: {
    takes: "",
    summary: "Show the open items of every project",
    run: async (caller, _, say) => ({ text: allText(await everyProject(caller), say, Date.now()), isPrivate: true }),
  },
  history: {
    takes: "[count]",
    summary: "Show the latest closed items",
    async run({ store, project }, typed, say) {
      const count = typed.trim() === "" ? HISTORY_LENGTH : Number(typed);
      if (!Number.isInteger(count) || count < 1)
        throw new InboxError("invalid", "Give the number of closed items to show, such as 50.");
      return { text: historyText(await store.history(project, count + 1), count, say, Date.now()) };
    },
  },
  show: {
    takes: "<n>",
    summary: "Show one item, open or closed",
    async run(caller, typed, say) {
      const item = await itemNamed(
        caller,
        typed,
        `${say.spell("show 3")}, or to answer, ${say.spell("answer 3 <words>")}`,
      );
      const hint = isOpen(item) ? hintFor(item, say) : say.spell(`reopen ${item.n}`);
      return { items: [item], text: `${itemText(item, say, Date.now())}\n\n${hint}` };
    },
  },
  done: {
    takes: "<numbers> [words]",
    summary: "Close items; any words are the answer",
    run: closing("done", "done", "Closed"),
  },
  answer: {
    takes: "<n> <letter or words>",
    summary: "Answer one item, with an option's letter or in words",
    run(caller, typed, say) {
      const { n, words } = parseTarget(typed, say.spell("answer 3 b"));
      if (words !== "") return change(caller, { type: "close", numbers: [n], status: "done", words }, say, "Answered");
      throw new InboxError(
        "invalid",
        `The answer is missing. Add it, or close the item without one: ${say.spell(`done ${n}`)}.`,
      );
    },
  },
  drop: { takes: "<numbers> [why]", summary: "Close items with a no", run: closing("dropped", "drop", "Dropped") },
  reopen: {
    takes: "<numbers>",
    summary: "Bring back closed or snoozed items, and withdraw their answers",
    run(caller, typed, say) {
      const { numbers, words } = parseTargets(typed, say.spell("reopen 3"));
      refuseExtra(words, say.spell("reopen 3"));
      return change(caller, { type: "reopen", numbers }, say, "Reopened");
    },
  },
  undo: {
    takes: "",
    summary: "Take back your latest closing or snooze",
    run(caller, typed, say) {
      refuseExtra(typed, `${say.spell("undo")}, or for one item, ${say.spell("reopen 3")}`);
      return change(caller, { type: "undo" }, say, "Reopened");
    },
  },
  snooze: {
    takes: "<numbers> [time]",
    summary: "Hide items for a time such as 30m, 2h or 3d (1h if none is given)",
    run(caller, typed, say) {
      const { numbers, forMs = DEFAULT_SNOOZE_MS } = parseSnooze(typed, say.spell("snooze 3 2h"));
      return change(caller, { type: "snooze", numbers, forMs }, say, "Snoozed", ` for ${spellDuration(forMs)}`);
    },
  },
  add: {
    takes: "<title>",
    summary: "Add an item of your own",
    run: (caller, typed, say) => add(caller, { title: typed }, say),
  },
  explain: {
    takes: "<n>",
    summary: "Ask the agent why an item is needed, and for the exact steps",
    async run(caller, typed, say) {
      const item = await itemNamed(caller, typed, say.spell("explain 3"));
      return { items: [item], text: `Asking about ${named([item], say)}.`, prompt: explanationRequest(item) };
    },
  },
  repair: {
    takes: "",
    summary: "Back up a damaged inbox file and keep every item that can be saved",
    async run({ store, project }, _, say) {
      const lines = (await store.repair(project)).map(
        ({ file, backup, saved }) =>
          `Saved ${plural(saved, "item")} from ${say.code(file)}. The original is at ${say.code(backup)}.`,
      );
      return { text: lines.join("\n") || `Nothing to repair: ${say.code(store.locationOf(project))} reads well.` };
    },
  },
} satisfies Record<string, Verb>;

export type VerbName = keyof typeof VERBS;
