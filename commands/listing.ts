import { type Inbox, type Item, isOpen, isSnoozed, KIND_LABELS } from "../src/inbox/item.ts";
import { letteredOptionsOf } from "../src/inbox/rules/choice.ts";
import { secretCommandOf } from "../src/inbox/rules/secret-advice.ts";
import type { ProjectListing } from "../src/inbox/store.ts";
import { oneLine, printable } from "../src/inbox/text.ts";
import {
  answerOf,
  endingFactsOf,
  MASKED_ENTRY_HINT,
  provenanceOf,
  secretByHandOf,
  secretPathOf,
} from "../src/inbox/view/facts.ts";
import { EMPTY_LIST } from "../src/inbox/view/help-text.ts";
import { countsOf, headlineOf, waitingIn } from "../src/inbox/view/list-contents.ts";
import { distinctNamesIn, projectName } from "../src/inbox/view/names.ts";
import type { ReplyFormat } from "./reply-format.ts";

/** Formats items as text. The lines are short and have no columns, so they read as well on a phone as in a terminal. */

const paragraphs = (parts: (string | undefined | false)[]): string => parts.filter(Boolean).join("\n\n");

/** In a listing of several projects, an item names its own. */
type Shown = Item & { project?: string };

export function itemText(item: Shown, format: ReplyFormat, now: number): string {
  const facts = [
    ...(typeof item.project === "string" ? [projectName(item.project)] : []),
    KIND_LABELS[item.kind],
    ...(item.blocking && isOpen(item) ? ["blocking"] : []),
    ...provenanceOf(item, now),
  ];
  const lines = [
    format.strong(format.text(`${boxOf(item)} ${item.n} ${oneLine(item.title)}`)),
    format.text(facts.join(" · ")),
    item.detail && format.text(printable(item.detail)),
    ...letteredOptionsOf(item).map(({ letter, text }, index) => format.text(`${letter}) ${text}${index ? "" : " ★"}`)),
    item.link && format.code(oneLine(item.link)),
    item.command && format.block(printable(item.command)),
    ...(isOpen(item) ? secretLines(item, format) : outcomeLines(item, format, now)),
  ];
  return lines.filter(Boolean).join("\n");
}

const boxOf = (item: Item): string => ({ open: "☐", done: "✓", dropped: "✗" })[item.status];

function secretLines(item: Item, format: ReplyFormat): string[] {
  if (!item.envVar) return [secretByHandOf(item) ?? ""];
  const target = `${format.code(oneLine(item.envVar))} in ${format.code(secretPathOf(item))}`;
  return [
    `Set ${target}. ${MASKED_ENTRY_HINT}`,
    format.block(secretCommandOf(item)),
    format.secretHint?.(item.n) ?? "",
    format.installation ? `Not installed yet? ${format.code(format.installation)}` : "",
  ];
}

const outcomeLines = (item: Item, format: ReplyFormat, now: number): string[] =>
  [`→ ${endingFactsOf(item, now)}`, answerOf(item)].map(format.text);

function openText(inbox: Inbox, format: ReplyFormat, now: number, name = projectName(inbox.project)): string {
  const snoozed = inbox.items.filter((item) => isSnoozed(item, now));
  return paragraphs([
    format.text(`⚑ ${name}: ${headlineOf(countsOf(inbox.items, now)).join(" · ")}`),
    ...[...waitingIn(inbox, now), ...snoozed].map((item) => itemText(item, format, now)),
  ]);
}

/** The project's open items, and how to answer the first of them. */
export function listText(inbox: Inbox, format: ReplyFormat, now: number): string {
  const [first] = waitingIn(inbox, now);
  return paragraphs([openText(inbox, format, now), first && hintFor(first, format)]);
}

/** The commands that would answer the item. */
export function hintFor(item: Item, format: ReplyFormat): string {
  const [recommended] = letteredOptionsOf(item);
  const ways = [
    recommended ? `answer ${item.n} ${recommended.letter}` : `done ${item.n}`,
    ...(item.kind === "secret" ? [] : [`answer ${item.n} <words>`]),
    `drop ${item.n}`,
  ];
  return ways.map(format.ownCommand).join(" · ");
}

export function allText(projects: ProjectListing[], format: ReplyFormat, now: number): string {
  const distinctNames = distinctNamesIn(projects);
  const sections = projects.map(({ project, inbox, fault }) => {
    if (!inbox) return format.text(`⚠ ${fault}`);
    return (
      inbox.items.some(isOpen) &&
      openText(inbox, { ...format, secretHint: undefined }, now, distinctNames.get(project.key))
    );
  });
  return paragraphs(sections) || "Nothing waiting on you in any project.";
}

/** The first `count` of the closed items, and the way to the rest if there are more. */
export function historyText(items: Shown[], count: number, format: ReplyFormat, now: number): string {
  const shown = items
    .slice(0, count)
    .map((item) => itemText({ ...item, detail: undefined, options: undefined }, format, now));
  const more = items.length > count && `There are more: ${format.ownCommand(`history ${5 * count}`)}`;
  return paragraphs([...shown, more]) || `${EMPTY_LIST.history}.`;
}
