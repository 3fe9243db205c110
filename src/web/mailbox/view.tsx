import { signal } from "@preact/signals";
import type { Overview } from "../../server/mailbox/overview.ts";
import { Chip } from "../parts/chip.tsx";
import { openDialog } from "../parts/dialog.tsx";
import { Panel } from "../parts/panel.tsx";
import { Loaded } from "../parts/states.tsx";
import { useRemote } from "../remote.ts";
import { api, me } from "../session.ts";
import { openActivate, openWrite } from "./forms.tsx";
import { WaitingMessages } from "./messages.tsx";
import { observe, pageIdentity } from "./page-identity.ts";
import { SECTIONS, type SectionName, sectionOf } from "./sections.tsx";

/** The web app's Mailbox view: its header, section filters and paging. */

const NAMES = Object.keys(SECTIONS) as SectionName[];

/** With none chosen, the page shows the start of each of these. */
const OVERVIEW_SECTIONS: SectionName[] = ["Agents", "Conversations", "Tasks"];
const OVERVIEW_LINES = 5;

const chosen = signal<SectionName | undefined>(undefined);

/** Where each page after the first starts, up to the one that is shown. */
const pageOffsets = signal<number[]>([]);

function choose(name: SectionName | undefined): void {
  chosen.value = name;
  pageOffsets.value = [];
}

function Pager({ nextOffset }: { nextOffset: number | undefined }) {
  const offsets = pageOffsets.value;
  if (offsets.length === 0 && nextOffset === undefined) return null;
  function showNext(): void {
    // Until the next page has loaded, `nextOffset` is still the one that leads to it.
    if (nextOffset !== undefined && !offsets.includes(nextOffset)) pageOffsets.value = [...offsets, nextOffset];
  }
  return (
    <span>
      {offsets.length > 0 && (
        <button type="button" class="quiet" onClick={() => (pageOffsets.value = offsets.slice(0, -1))}>
          Previous
        </button>
      )}
      <span class="facts">Page {offsets.length + 1}</span>
      {nextOffset !== undefined && (
        <button type="button" class="quiet" onClick={showNext}>
          Next
        </button>
      )}
    </span>
  );
}

function ChosenSection({ name, overview }: { name: SectionName; overview: Overview }) {
  const { lines, empty, list } = sectionOf(name);
  const pager = list && <Pager nextOffset={overview.nextOffsets[list]} />;
  return (
    <Panel title={name} empty={pageOffsets.value.length > 0 ? "Nothing is left on this page." : empty} action={pager}>
      {lines(overview)}
    </Panel>
  );
}

function OverviewPanels({ overview }: { overview: Overview }) {
  return OVERVIEW_SECTIONS.map((name) => {
    const { lines, empty, list } = sectionOf(name);
    const all = lines(overview);
    const hasMorePages = list && overview.nextOffsets[list] !== undefined;
    const action = all.length > OVERVIEW_LINES && (
      <button type="button" class="quiet" onClick={() => choose(name)}>
        {hasMorePages ? "All" : `All ${all.length}`}
      </button>
    );
    return (
      <Panel key={name} title={name} empty={empty} action={action}>
        {all.slice(0, OVERVIEW_LINES)}
      </Panel>
    );
  });
}

export function MailboxView() {
  const list = chosen.value && sectionOf(chosen.value).list;
  const offset = pageOffsets.value.at(-1);
  const path = list && offset ? `mailbox?${list}=${offset}` : "mailbox";
  const remote = useRemote("mailbox", () => api<Overview>("GET", path), path);
  const agent = pageIdentity.value?.agent;
  const agents = remote.value?.agents ?? [];
  const canWrite = me.value?.scopes.includes("write");
  return (
    <div class="page">
      <header class="top">
        <div class="headline">
          <h1>Mailbox</h1>
          <span class="facts">{pageIdentity.value ? <em>Active as {pageIdentity.value.agent}</em> : "Observing"}</span>
        </div>
        {canWrite && !pageIdentity.value && (
          <button type="button" onClick={() => openActivate(agents)}>
            Activate
          </button>
        )}
        {canWrite && (
          <button type="button" class="primary" onClick={() => openWrite(agents)}>
            Write
          </button>
        )}
      </header>
      <nav class="filters" aria-label="Sections">
        <Chip label="Overview" isOn={!chosen.value} onPress={() => choose(undefined)} />
        {NAMES.map((name) => (
          <Chip
            key={name}
            label={name}
            count={remote.value && sectionOf(name).count?.(remote.value)}
            isUrgent={name === "Dead letters"}
            isOn={chosen.value === name}
            onPress={() => choose(name)}
          />
        ))}
      </nav>
      <div class="content">
        {agent && (
          <div class="notice with-buttons">
            <p>This page acts as {agent}.</p>
            <button type="button" onClick={() => openDialog(`Waiting for ${agent}`, <WaitingMessages agent={agent} />)}>
              Show messages
            </button>
            <button type="button" onClick={observe}>
              Return to observer
            </button>
          </div>
        )}
        <Loaded remote={remote}>
          {(overview) =>
            chosen.value ? (
              <ChosenSection name={chosen.value} overview={overview} />
            ) : (
              <OverviewPanels overview={overview} />
            )
          }
        </Loaded>
      </div>
    </div>
  );
}
