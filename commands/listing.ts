import { type Inbox, type Item, isOpen, isSnoozed, KIND_LABELS } from "../src/inbox/item.ts";
import { letteredOptionsOf } from "../src/inbox/rules/choice.ts";
import { secretCommandOf } from "../src/inbox/rules/secret-advice.ts";
import type { Listed } from "../src/inbox/store.ts";
import { oneLine, printable } from "../src/inbox/text.ts";
import {
  answerOf,
  endingFactsOf,
  provenanceOf,
  secretByHandOf,
  secretPathOf,
  UNSEEN_HINT,
} from "../src/inbox/view/facts.ts";
import { EMPTY_LIST } from "../src/inbox/view/guidance.ts";
import { namesakesIn, projectName } from "../src/inbox/view/names.ts";
import { countsOf, headlineOf, waitingIn } from "../src/inbox/view/view.ts";
import type { Dialect } from "./dialect.ts";

/** Items as text with short lines and no columns, so that it reads as well on a phone as in a terminal. */

const paragraphs = (parts: (string | undefined | false)[]): string => parts.filter(Boolean).join("\n\n");

/** In a listing of several projects, an item names its own. */
type Shown = Item & { project?: string };

export function itemText(item: Shown, say: Dialect, now: number): string {
  const facts = [
    ...(typeof item.project === "string" ? [projectName(item.project)] : []),
    KIND_LABELS[item.kind],
    ...(item.blocking && isOpen(item) ? ["blocking"] : []),
    ...provenanceOf(item, now),
  ];
  const lines = [
    say.strong(say.text(`${boxOf(item)} ${item.n} ${oneLine(item.title)}`)),
    say.text(facts.join(" · ")),
    item.detail && say.text(printable(item.detail)),
    ...letteredOptionsOf(item).map(({ letter, text }, index) => say.text(`${letter}) ${text}${index ? "" : " ★"}`)),
    item.link && say.code(oneLine(item.link)),
    item.command && say.block(printable(item.command)),
    ...(isOpen(item) ? secretLines(item, say) : outcomeLines(item, say, now)),
  ];
  return lines.filter(Boolean).join("\n");
}

const boxOf = (item: Item): string => ({ open: "☐", done: "✓", dropped: "✗" })[item.status];

function secretLines(item: Item, say: Dialect): string[] {
  if (!item.envVar) return [secretByHandOf(item) ?? ""];
  const target = `${say.code(oneLine(item.envVar))} in ${say.code(secretPathOf(item))}`;
  return [
    `Set ${target}. ${UNSEEN_HINT}`,
    say.block(secretCommandOf(item)),
    say.secretHint?.(item.n) ?? "",
    say.installation ? `Not installed yet? ${say.code(say.installation)}` : "",
  ];
}

const outcomeLines = (item: Item, say: Dialect, now: number): string[] =>
  [`→ ${endingFactsOf(item, now)}`, answerOf(item)].map(say.text);

function openText(inbox: Inbox, say: Dialect, now: number, name = projectName(inbox.project)): string {
  const snoozed = inbox.items.filter((item) => isSnoozed(item, now));
  return paragraphs([
    say.text(`⚑ ${name}: ${headlineOf(countsOf(inbox.items, now)).join(" · ")}`),
    ...[...waitingIn(inbox, now), ...snoozed].map((item) => itemText(item, say, now)),
  ]);
}

/** The project's open items, and how to answer the first of them. */
export function listText(inbox: Inbox, say: Dialect, now: number): string {
  const [first] = waitingIn(inbox, now);
  return paragraphs([openText(inbox, say, now), first && hintFor(first, say)]);
}

export function hintFor(item: Item, say: Dialect): string {
  const [recommended] = letteredOptionsOf(item);
  const ways = [
    recommended ? `answer ${item.n} ${recommended.letter}` : `done ${item.n}`,
    ...(item.kind === "secret" ? [] : [`answer ${item.n} <words>`]),
    `drop ${item.n}`,
  ];
  return ways.map(say.spell).join(" · ");
}

export function allText(projects: Listed[], say: Dialect, now: number): string {
  const namesakes = namesakesIn(projects);
  const sections = projects.map(({ project, inbox, fault }) => {
    if (!inbox) return say.text(`⚠ ${fault}`);
    return (
      inbox.items.some(isOpen) && openText(inbox, { ...say, secretHint: undefined }, now, namesakes.get(project.key))
    );
  });
  return paragraphs(sections) || "Nothing waiting on you in any project.";
}

/** The first `count` of the closed items, and the way to the rest if there are more. */
export function historyText(items: Shown[], count: number, say: Dialect, now: number): string {
  const shown = items
    .slice(0, count)
    .map((item) => itemText({ ...item, detail: undefined, options: undefined }, say, now));
  const more = items.length > count && `There are more: ${say.spell(`history ${5 * count}`)}`;
  return paragraphs([...shown, more]) || `${EMPTY_LIST.history}.`;
}
