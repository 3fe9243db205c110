/** Lays out a prompt, a failure or a finished turn as one line, which lines up with the items' rows. */

import { oneLine } from "../text.ts";
import { ageOf } from "./durations.ts";
import { kindCellOf, type RowLayout, TITLE_COLUMNS } from "./item-row.ts";
import { GAP, type Line, lineWidth, type Span, spaces, spread } from "./line.ts";
import { projectName } from "./names.ts";
import { pendingWordOf } from "./prompts.ts";
import { agentNameOf, isCounted, type Wait } from "./waits.ts";
import { clip, widthOf } from "./width.ts";

export interface WaitRowLayout extends RowLayout {
  /** The path of the list's own project. A row names any other. */
  project?: string;
}

/** A wait in a list. `hasEnded` marks one that keeps its row only because it is selected. */
export type ListedWait = Wait & { hasEnded?: boolean };

/** The width of a list's kind column, which "question" makes wider than any item does. */
export const kindColumnsIn = (waits: readonly Wait[]): number => Math.max(0, ...waits.map(({ label }) => label.length));

/**
 * Lays out one wait. It has no button that answers, because a row may show only a part of a prompt. As room runs out,
 * it drops the agent's name, then the button that opens it, then the age. Another project's name always stays.
 */
export function waitRowOf(wait: ListedWait, layout: WaitRowLayout): Line {
  const { columns, now, digits = 1, hidesOptions, project } = layout;
  const { id, conversation, prompt, label, title, since, hasEnded } = wait;
  const isUrgent = isCounted(wait) && !hasEnded;
  const lead: Line = [
    { text: `${isUrgent ? "◆" : "◇"} ${" ".repeat(digits)} ` },
    { text: isUrgent ? "!" : " ", tone: "urgent" },
    { text: kindCellOf(label, layout), tone: isUrgent ? "urgent" : "quiet" },
  ];
  const pending = prompt && !hasEnded && pendingWordOf(prompt);
  const open: Span = { text: "[open]", tone: "accent", press: { key: `open-${id}`, waitId: id } };
  const outcome: Line = pending ? [spaces(GAP), { text: `→ ${pending}`, tone: "accent" }] : [];
  const button: Line = isUrgent && !hidesOptions ? [spaces(GAP), open] : outcome;

  const { path } = conversation.project;
  const other = project !== undefined && path !== project && clip(projectName(path), Math.floor(columns / 5));
  const age = ageOf(since, now);
  const facts = (...parts: string[]): Line => {
    const text = [other, ...parts].filter(Boolean).join(" · ");
    return text ? [{ text, tone: "quiet" }] : [];
  };
  const roomWith = ([middle, right]: [Line, Line]): number =>
    columns - lineWidth(lead) - lineWidth(middle) - (right.length > 0 ? lineWidth(right) + GAP : 0);
  const layouts: [Line, Line][] = [
    [button, facts(clip(agentNameOf(conversation), 32), age)],
    [button, facts(clip(oneLine(conversation.branch ?? conversation.host), 16), age)],
    [button, facts(age)],
    [outcome, facts(age)],
  ];
  const parts = layouts.find(
    (each) => roomWith(each) >= Math.min(widthOf(title), each === layouts[0] ? 2 * TITLE_COLUMNS : TITLE_COLUMNS),
  ) ?? [outcome, facts()];
  const name: Span = {
    text: clip(title, Math.max(1, roomWith(parts))),
    tone: hasEnded || pending ? "quiet" : undefined,
    press: { key: `show-${id}`, waitId: id },
  };
  return spread([...lead, name, ...parts[0]], parts[1], columns);
}
