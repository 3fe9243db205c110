import { explanationRequest } from "../src/inbox/agents/telling.ts";
import type { Arguments } from "../src/inbox/arguments.ts";
import { InboxError } from "../src/inbox/error.ts";
import { type Item, isOpen } from "../src/inbox/item.ts";
import type { Action, Close, ItemAction } from "../src/inbox/rules/action.ts";
import { isUndelivered } from "../src/inbox/rules/delivery.ts";
import { parseRequest } from "../src/inbox/rules/request.ts";
import { type Caller, dispatch, everyProject, requireItem } from "../src/inbox/store.ts";
import { excerpt, plural, someOf } from "../src/inbox/text.ts";
import { exactDurationOf } from "../src/inbox/view/durations.ts";
import { DEFAULT_SNOOZE_MS } from "../src/inbox/view/offers.ts";
import { addingReceiptOf, isUnanswered, NO_APPROVAL } from "../src/inbox/view/receipts.ts";
import { parseSnooze, parseTarget, parseTargets } from "./grammar.ts";
import { allText, hintFor, historyText, itemText, listText } from "./listing.ts";
import type { ReplyFormat } from "./reply-format.ts";

/** The inbox's verbs, such as `list`, `answer` and `undo`, shared by the shell and every host's slash commands. */

export interface CommandReply {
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

export interface InboxVerb {
  /** What follows the verb. */
  takes: string;
  summary: string;
  run(caller: Caller, typed: string, format: ReplyFormat): Promise<CommandReply>;
}

export const HISTORY_LENGTH = 20;

/** Names the items in a reply. A single item gets its title too, so that a mistyped number is noticed. */
const labelOf = (items: Item[], format: ReplyFormat): string =>
  format.text(
    items.length === 1 ? `${items[0]?.n} (${excerpt(items[0]?.title ?? "", 60)})` : someOf(items.map((item) => item.n)),
  );

/** Words for an item that wants a secret are refused. Where the host has a masked field, the refusal points to it. */
async function rethrowWithSecretHint(
  error: unknown,
  { store, project }: Caller,
  action: Action,
  format: ReplyFormat,
): Promise<never> {
  if (!(error instanceof InboxError && error.code === "invalid" && action.type === "close" && format.secretHint))
    throw error;
  const item = (await store.read(project)).items.find(({ n, envVar }) => envVar && action.numbers.includes(n));
  throw item ? new InboxError(error.code, `${error.message}\n${format.secretHint(item.n)}`) : error;
}

async function dispatchAndReport(
  caller: Caller,
  action: Action,
  format: ReplyFormat,
  did: string,
  more = "",
): Promise<CommandReply> {
  const { items } = await dispatch(caller, action).catch((error) =>
    rethrowWithSecretHint(error, caller, action, format),
  );
  const answer = [items[0]?.choice, items[0]?.note].flatMap((words) => (words ? `: ${excerpt(words, 80)}` : []));
  const onItsWay = items.some(isUndelivered) ? " The agent that asked will be told." : "";
  const isAgents = action.type === "close" && caller.actor.role === "agent";
  const whose = isAgents ? " Recorded as an agent's doing, not as the user's answer." : "";
  const caveat = !isAgents && items.some(isUnanswered) ? NO_APPROVAL : "";
  return {
    items,
    action: "numbers" in action ? action : undefined,
    text: `${did} ${labelOf(items, format)}${format.text(answer.join(""))}${more}${caveat}.${whose}${onItsWay}`,
  };
}

function closingVerb(status: Close["status"], verb: string, did: string): InboxVerb["run"] {
  return (caller, typed, format) => {
    const { numbers, words } = parseTargets(typed, format.ownCommand(`${verb} 3`));
    return dispatchAndReport(caller, { type: "close", numbers, status, words }, format, did);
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

/** Adds an item. `args` have the names of `flag_for_user`'s arguments. */
export async function add(caller: Caller, args: Arguments, format: ReplyFormat): Promise<CommandReply> {
  const request = parseRequest(args, caller.actor.checkout);
  const { items, effect } = await dispatch(caller, { type: "flag", id: crypto.randomUUID(), request });
  const item = items.slice(0, 1);
  return { items: item, text: `${addingReceiptOf(effect, labelOf(item, format))}.` };
}

/** Every verb, by name. */
export const VERBS = {
  list: {
    takes: "",
    summary: "Show this project's open items in full",
    async run({ store, project }, typed, format) {
      refuseExtra(
        typed,
        `${format.ownCommand("list")}, ${format.ownCommand("all")} or ${format.ownCommand("history")}`,
      );
      return { text: listText(await store.read(project), format, Date.now()) };
    },
  },
  all: {
    takes: "",
    summary: "Show the open items of every project",
    run: async (caller, _, format) => ({
      text: allText(await everyProject(caller), format, Date.now()),
      isPrivate: true,
    }),
  },
  history: {
    takes: "[count]",
    summary: "Show the latest closed items",
    async run({ store, project }, typed, format) {
      const count = typed.trim() === "" ? HISTORY_LENGTH : Number(typed);
      if (!Number.isInteger(count) || count < 1)
        throw new InboxError("invalid", "Give the number of closed items to show, such as 50.");
      return { text: historyText(await store.history(project, count + 1), count, format, Date.now()) };
    },
  },
  show: {
    takes: "<n>",
    summary: "Show one item, open or closed",
    async run(caller, typed, format) {
      const item = await itemNamed(
        caller,
        typed,
        `${format.ownCommand("show 3")}, or to answer, ${format.ownCommand("answer 3 <words>")}`,
      );
      const hint = isOpen(item) ? hintFor(item, format) : format.ownCommand(`reopen ${item.n}`);
      return { items: [item], text: `${itemText(item, format, Date.now())}\n\n${hint}` };
    },
  },
  done: {
    takes: "<numbers> [words]",
    summary: "Close items; any words are the answer",
    run: closingVerb("done", "done", "Closed"),
  },
  answer: {
    takes: "<n> <letter or words>",
    summary: "Answer one item, with an option's letter or in words",
    run(caller, typed, format) {
      const { n, words } = parseTarget(typed, format.ownCommand("answer 3 b"));
      if (words !== "")
        return dispatchAndReport(caller, { type: "close", numbers: [n], status: "done", words }, format, "Answered");
      throw new InboxError(
        "invalid",
        `The answer is missing. Add it, or close the item without one: ${format.ownCommand(`done ${n}`)}.`,
      );
    },
  },
  drop: { takes: "<numbers> [why]", summary: "Close items with a no", run: closingVerb("dropped", "drop", "Dropped") },
  reopen: {
    takes: "<numbers>",
    summary: "Bring back closed or snoozed items, and withdraw their answers",
    run(caller, typed, format) {
      const { numbers, words } = parseTargets(typed, format.ownCommand("reopen 3"));
      refuseExtra(words, format.ownCommand("reopen 3"));
      return dispatchAndReport(caller, { type: "reopen", numbers }, format, "Reopened");
    },
  },
  undo: {
    takes: "",
    summary: "Take back your latest closing or snooze",
    run(caller, typed, format) {
      refuseExtra(typed, `${format.ownCommand("undo")}, or for one item, ${format.ownCommand("reopen 3")}`);
      return dispatchAndReport(caller, { type: "undo" }, format, "Reopened");
    },
  },
  snooze: {
    takes: "<numbers> [time]",
    summary: "Hide items for a time such as 30m, 2h or 3d (1h if none is given)",
    run(caller, typed, format) {
      const { numbers, forMs = DEFAULT_SNOOZE_MS } = parseSnooze(typed, format.ownCommand("snooze 3 2h"));
      return dispatchAndReport(
        caller,
        { type: "snooze", numbers, forMs },
        format,
        "Snoozed",
        ` for ${exactDurationOf(forMs)}`,
      );
    },
  },
  add: {
    takes: "<title>",
    summary: "Add an item of your own",
    run: (caller, typed, format) => add(caller, { title: typed }, format),
  },
  explain: {
    takes: "<n>",
    summary: "Ask the agent why an item is needed, and for the exact steps",
    async run(caller, typed, format) {
      const item = await itemNamed(caller, typed, format.ownCommand("explain 3"));
      return { items: [item], text: `Asking about ${labelOf([item], format)}.`, prompt: explanationRequest(item) };
    },
  },
  repair: {
    takes: "",
    summary: "Back up a damaged inbox file and keep every item that can be saved",
    async run({ store, project }, _, format) {
      const lines = (await store.repair(project)).map(
        ({ file, backup, saved }) =>
          `Saved ${plural(saved, "item")} from ${format.code(file)}. The original is at ${format.code(backup)}.`,
      );
      return { text: lines.join("\n") || `Nothing to repair: ${format.code(store.locationOf(project))} reads well.` };
    },
  },
} satisfies Record<string, InboxVerb>;

export type InboxVerbName = keyof typeof VERBS;
