import { batch, effect, untracked } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isOpen, isSnoozed } from "../../inbox/item.ts";
import type { Project } from "../../inbox/project.ts";
import type { Repaired } from "../../inbox/store.ts";
import { plural } from "../../inbox/text.ts";
import { headlineOf } from "../../inbox/view/view.ts";
import { Icon } from "../parts/icon.tsx";
import { Key } from "../parts/key.tsx";
import { Facts, Fault, Loading } from "../parts/states.tsx";
import { tell, tellFault } from "../parts/toast.tsx";
import { hash } from "../route.ts";
import { api, isPerson, link } from "../session.ts";
import { openAdd } from "./add.tsx";
import { Filters } from "./filters.tsx";
import { onKey } from "./keys.tsx";
import { chosenProjects, neighbour, projectKey, query, select, shelf } from "./list.ts";
import { counts, linkedId, loadFault, projects } from "./projects.ts";
import { HistoryRows, OpenRows } from "./rows.tsx";

let hasLoaded = false;

/** Opens the item that a push leads to, wherever it is by now. Otherwise the page opens on the most urgent. */
effect(() => {
  const id = linkedId.value;
  const items = projects.value?.flatMap(({ inbox }) => inbox?.items ?? []);
  if (!items) return;
  const item = id && items.find((each) => each.id === id);
  untracked(() => {
    if (!hasLoaded) select(neighbour(1));
    hasLoaded = true;
    if (!item) return;
    history.replaceState(null, "", "#inbox");
    batch(() => {
      hash.value = "#inbox";
      projectKey.value = undefined;
      query.value = "";
      shelf.value = isSnoozed(item, Date.now()) ? "snoozed" : isOpen(item) ? "waiting" : "history";
    });
    select(item.id);
  });
});

async function repair({ key }: Project): Promise<void> {
  const [first] = await api<Repaired[]>("POST", `projects/${key}/repair`);
  if (first) tell({ text: `Saved ${plural(first.saved, "item")}. The original is in the inbox's backups folder.` });
}

function Headline() {
  const [first, ...rest] = headlineOf(counts.value);
  const isUnsure =
    !projects.value || loadFault.value || (counts.value.waiting === 0 && projects.value.some(({ fault }) => fault));
  const facts = rest.map((fact) => (fact.endsWith("blocking") ? <em key={fact}>{fact}</em> : fact));
  return (
    <div class="headline" aria-live="polite">
      <h1>{isUnsure ? "Inbox" : first}</h1>
      <Facts of={facts} />
    </div>
  );
}

const Search = () => (
  <label class="search">
    <Icon name="search" />
    <input
      id="search"
      type="search"
      aria-label="Search"
      placeholder="Search"
      autocomplete="off"
      value={query.value}
      onInput={(event) => (query.value = event.currentTarget.value)}
    />
    <Key name="/" />
  </label>
);

export function InboxView() {
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <div class="page">
      <header class="top">
        <Headline />
        <Search />
        {isPerson.value && (
          <button type="button" class="square" aria-label="Add an item" title="Add an item" onClick={openAdd}>
            <Icon name="add" />
          </button>
        )}
      </header>
      <Filters />
      <div class="content">
        {!isPerson.value && (
          <p class="notice">This is an agent's token, so it cannot answer as you. Pair this browser to answer.</p>
        )}
        {loadFault.value && link.value === "live" && <Fault text={loadFault.value} />}
        {chosenProjects.value.map(
          ({ project, fault }) =>
            fault && (
              <Fault key={project.key} text={fault}>
                {isPerson.value && (
                  <button type="button" onClick={() => repair(project).catch(tellFault)}>
                    Repair
                  </button>
                )}
              </Fault>
            ),
        )}
        {!projects.value ? !loadFault.value && <Loading /> : shelf.value === "history" ? <HistoryRows /> : <OpenRows />}
      </div>
    </div>
  );
}
