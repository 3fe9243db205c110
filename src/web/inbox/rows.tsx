import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { byNewestClosing, type Item, isOpen } from "../../inbox/item.ts";
import { plural } from "../../inbox/text.ts";
import { EMPTY_LIST } from "../../inbox/view/guidance.ts";
import { Empty, Loaded } from "../parts/states.tsx";
import { useRemote } from "../remote.ts";
import { api } from "../session.ts";
import { Card } from "./card.tsx";
import { chosenProjects, closed, drawn, type Entry, entries, PAGE, query, selectedId, shelf } from "./list.ts";
import { loadFault } from "./projects.ts";

/** Closed items that are fetched for each project, and so can be searched. */
const HISTORY = 500;

function Rest({ count }: { count: number }) {
  const element = useRef<HTMLButtonElement>(null);
  const drawMore = () => (drawn.value += PAGE);
  useEffect(() => {
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && drawMore(), { rootMargin: "600px" });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [count]);
  return (
    <button ref={element} type="button" class="quiet rest" onClick={drawMore}>
      {plural(count, "more item")}
    </button>
  );
}

/** One flat list, headings and all, so that a row which changes place keeps its focus. */
function Rows({ all, headingOf }: { all: Entry[]; headingOf(item: Item): string }) {
  const shown = all.slice(0, drawn.value);
  const isHistory = shelf.value === "history";
  return (
    <div class="rows">
      {shown.flatMap(({ project, item }, index) => {
        const heading = headingOf(item);
        const above = shown[index - 1];
        const card = (
          <Card
            key={`${project.key} ${item.id}`}
            project={project}
            item={item}
            isHistory={isHistory}
            isSelected={item.id === selectedId.value}
          />
        );
        return above && headingOf(above.item) === heading ? card : [<h2 key={heading}>{heading}</h2>, card];
      })}
      {all.length > shown.length && <Rest count={all.length - shown.length} />}
    </div>
  );
}

const NoMatch = () => (
  <Empty icon="search" title={EMPTY_LIST.search}>
    {shelf.value === "history" ? (
      "Try fewer words."
    ) : (
      <button type="button" onClick={() => (shelf.value = "history")}>
        Search History
      </button>
    )}
  </Empty>
);

function urgencyOf({ blocking }: Item): string {
  if (shelf.value === "snoozed") return "Coming back, soonest first";
  return blocking ? "Blocking" : "When you have a moment";
}

export function OpenRows() {
  if (entries.value.length > 0) return <Rows all={entries.value} headingOf={urgencyOf} />;
  if (query.value.trim()) return <NoMatch />;
  if (loadFault.value || chosenProjects.value.some(({ fault }) => fault)) return null;
  return shelf.value === "snoozed" ? (
    <Empty icon="snooze" title={EMPTY_LIST.snoozed}>
      A snoozed item waits here, and comes back by itself.
    </Empty>
  ) : (
    <Empty icon="done" title="All clear">
      {EMPTY_LIST.waiting}.
    </Empty>
  );
}

const DAY_FORMAT = new Intl.DateTimeFormat("en", { dateStyle: "full" });

function dayOf({ closedAt }: Item): string {
  const day = DAY_FORMAT.format(Date.parse(closedAt ?? "") || 0);
  return day === DAY_FORMAT.format() ? "Today" : day;
}

export function HistoryRows() {
  const readable = chosenProjects.value.filter(
    ({ inbox }) => inbox && inbox.nextN > 1 + inbox.items.filter(isOpen).length,
  );
  // A write to one project fetches only that project's history again.
  const fetched = useRef(new Map<string, { revision: number; list: Entry[] }>()).current;
  async function load(): Promise<Entry[]> {
    const lists = readable.map(async ({ project, revision }) => {
      const last = fetched.get(project.key);
      if (last?.revision === revision) return last.list;
      const items = await api<Item[]>("GET", `projects/${project.key}/history?limit=${HISTORY}`);
      const list = items.map((item) => ({ project, item }));
      fetched.set(project.key, { revision, list });
      return list;
    });
    return (await Promise.all(lists)).flat().sort((a, b) => byNewestClosing(a.item, b.item));
  }
  const remote = useRemote("inbox", load, readable.map(({ revision }) => revision).join());
  // Not in `load`, which may end after History has been left and opened again.
  useLayoutEffect(() => {
    closed.value = remote.value ?? [];
  }, [remote.value]);
  return (
    <Loaded remote={remote}>
      {(all) => {
        if (entries.value.length > 0) return <Rows all={entries.value} headingOf={dayOf} />;
        return all.length > 0 ? (
          <NoMatch />
        ) : (
          <Empty icon="inbox" title={EMPTY_LIST.history}>
            What you answer is kept here, and can be reopened.
          </Empty>
        );
      }}
    </Loaded>
  );
}
