import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { agentCandidatesFor, type CompletionCandidate } from "../commands/completion.ts";
import { VERBS } from "../commands/verbs.ts";
import type { Conversation } from "../src/inbox/conversations/conversation.ts";
import { byNewestClosing, byUrgency, type Item, isOpen, isSnoozed } from "../src/inbox/item.ts";
import { letteredOptionsOf } from "../src/inbox/rules/choice.ts";
import { oneLine } from "../src/inbox/text.ts";

/** Completes the arguments of slash commands in pi. */

const VERB_CHOICES: CompletionCandidate[] = [
  ...Object.entries(VERBS).map(([name, { summary }]): CompletionCandidate => [name, summary]),
  ["secret", "Type an item's secret, unseen, into its env file"],
  ["help", "List these commands"],
];

function itemsFor(items: Item[], verb: string): Item[] {
  if (verb === "reopen")
    return items.filter((item) => !isOpen(item) || isSnoozed(item, Date.now())).sort(byNewestClosing);
  const open = items.filter(isOpen).sort(byUrgency);
  if (verb === "secret") return open.filter((item) => item.envVar);
  return /^(?:show|done|answer|drop|snooze|explain|go)$/.test(verb) ? open : [];
}

function choicesAfter(items: Item[], [verb, n, ...rest]: string[]): CompletionCandidate[] {
  if (verb === undefined) return VERB_CHOICES;
  if (n === undefined) return itemsFor(items, verb).map((item) => [String(item.n), oneLine(item.title)]);
  const item =
    verb === "answer" && rest.length === 0 ? itemsFor(items, verb).find((each) => `${each.n}` === n) : undefined;
  return letteredOptionsOf(item ?? {}).map(({ letter, text }) => [letter, text]);
}

/** Verbs, then items' numbers and prompts' and agents' ids, then options' letters. A completion replaces all that follows the command. */
export function completionsFor(
  items: Item[],
  agents: Conversation[],
  command: string,
  typed: string,
): AutocompleteItem[] | null {
  const before = typed.split(" ");
  const partial = before.pop() ?? "";
  const words = [...(command === "inbox" ? [] : [command]), ...before.filter(Boolean)];
  const choices = [...choicesAfter(items, words), ...agentCandidatesFor(agents, words[0] ?? "", words.slice(1))].filter(
    ([word]) => word.startsWith(partial),
  );
  // While a list is open, Enter takes its first line: `/done 1` must not become `/done 12`.
  if (choices.length === 0 || choices.some(([word]) => word === partial) || /^\d/.test(partial)) return null;
  // pi gives a label thirty columns when there is a description, which would leave a title no room.
  const width = Math.max(...choices.map(([word]) => word.length));
  return choices.map(([word, about]) => ({
    value: [...before, word].join(" "),
    label: `${word.padEnd(width)}  ${about}`,
  }));
}
