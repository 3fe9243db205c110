/** The list of cards, with its headings and what it shows when it is empty. */

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Item } from "../../inbox/item.ts";
import { plural } from "../../inbox/text.ts";
import { EMPTY_LIST } from "../../inbox/view/help-text.ts";
import { Empty, Fault, Loading } from "../parts/states.tsx";
import { Card } from "./card.tsx";
import { chosenProjects, projectKey, query, searchWords, section } from "./filter.ts";
import { hasOlderHistory, historyFault, isHistoryLoaded, loadOlderHistory } from "./history.ts";
import { NoMatchHere, OtherMatches } from "./other-matches.tsx";
import { loadFault } from "./projects.ts";
import { list, type Row } from "./rows.ts";
import { selectedId, unfoldedIds } from "./selection.ts";

/** Cards are drawn this many at a time, as the end of the list comes into view. */
const BATCH_SIZE = 40;

const drawnCount = signal(BATCH_SIZE);
for (const filter of [section, projectKey, query]) filter.subscribe(() => (drawnCount.value = BATCH_SIZE));

function MoreItemsButton({ drawn, remaining }: { drawn: number; remaining: number }) {
  const element = useRef<HTMLButtonElement>(null);
  const drawMore = () => (drawnCount.value = drawn + BATCH_SIZE);
  useEffect(() => {
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && drawMore(), { rootMargin: "600px" });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [drawn]);
  return (
    <button ref={element} type="button" class="quiet rest" onClick={drawMore}>
      {plural(remaining, "more item")}
    </button>
  );
}

const DAY_FORMAT = new Intl.DateTimeFormat("en", { dateStyle: "full" });

function dayOf({ closedAt }: Item): string {
  const day = DAY_FORMAT.format(Date.parse(closedAt ?? "") || 0);
  return day === DAY_FORMAT.format() ? "Today" : day;
}

function headingOf({ placedAs, isOutOfOrder }: Row): string {
  if (isOutOfOrder) return "Just arrived";
  if (section.value === "history") return dayOf(placedAs);
  if (section.value === "snoozed") return "Coming back, soonest first";
  return placedAs.blocking ? "Blocking" : "When you have a moment";
}

/** Headings and cards are siblings, so that a card which moves under another heading keeps the focus. */
function Rows({ rows }: { rows: Row[] }) {
  const selectedIndex = rows.findIndex(({ item }) => item.id === selectedId.value);
  if (selectedIndex >= drawnCount.peek()) drawnCount.value = selectedIndex + BATCH_SIZE / 2;
  const drawn = rows.slice(0, drawnCount.value);
  const headings = drawn.map(headingOf);
  return (
    <div class="rows">
      {drawn.flatMap((row, index) => {
        const key = `${row.project.key} ${row.item.id}`;
        const isUnfolded = unfoldedIds.value.has(row.item.id);
        const card = <Card key={key} row={row} isSelected={index === selectedIndex} isUnfolded={isUnfolded} />;
        return headings[index] === headings[index - 1] ? card : [<h2 key={`above ${key}`}>{headings[index]}</h2>, card];
      })}
      {rows.length > drawn.length ? (
        <MoreItemsButton drawn={drawn.length} remaining={rows.length - drawn.length} />
      ) : (
        section.value === "history" &&
        hasOlderHistory.value && (
          <button type="button" class="quiet rest" onClick={loadOlderHistory}>
            Older items
          </button>
        )
      )}
      {searchWords.value.length > 0 && <OtherMatches />}
    </div>
  );
}

const EMPTY_SECTIONS = {
  waiting: { icon: "done", title: "All clear", text: `${EMPTY_LIST.waiting}.` },
  snoozed: { icon: "snooze", title: EMPTY_LIST.snoozed, text: "A snoozed item waits here, and comes back by itself." },
  history: { icon: "inbox", title: EMPTY_LIST.history, text: "What you answer is kept here, and can be reopened." },
} as const;

/** A list that could not be loaded is never called empty. */
function NoRows() {
  if (!isHistoryLoaded.value) return <Loading />;
  if (searchWords.value.length > 0) return <NoMatchHere />;
  if (loadFault.value || historyFault.value || chosenProjects.value.some(({ fault }) => fault)) return null;
  const { icon, title, text } = EMPTY_SECTIONS[section.value];
  return (
    <Empty icon={icon} title={title}>
      {text}
    </Empty>
  );
}

export function List() {
  const { rows } = list.value;
  return (
    <>
      {historyFault.value && <Fault text={historyFault.value} />}
      {rows.length > 0 ? <Rows rows={rows} /> : <NoRows />}
    </>
  );
}
