import { signal } from "@preact/signals";
import type { Overview } from "../../server/mailbox/overview.ts";
import { Chip } from "../parts/chip.tsx";
import { Panel } from "../parts/panel.tsx";
import { Loaded } from "../parts/states.tsx";
import { tellFault } from "../parts/toast.tsx";
import { useRemote } from "../remote.ts";
import { api, me } from "../session.ts";
import { fetchMessages, openActivate, openWrite } from "./forms.tsx";
import { observe, seat } from "./seat.ts";
import { SECTIONS, type SectionName, sectionOf } from "./sections.tsx";

const NAMES = Object.keys(SECTIONS) as SectionName[];

/** With none chosen, the page shows the start of each of these. */
const AT_A_GLANCE: SectionName[] = ["Agents", "Conversations", "Tasks"];
const GLANCE_LINES = 5;

const chosen = signal<SectionName | undefined>(undefined);

function Sections({ overview }: { overview: Overview }) {
  return (chosen.value ? [chosen.value] : AT_A_GLANCE).map((name) => {
    const { lines, empty } = sectionOf(name);
    const all = lines(overview);
    const shown = chosen.value ? all : all.slice(0, GLANCE_LINES);
    const action = all.length > shown.length && (
      <button type="button" class="quiet" onClick={() => (chosen.value = name)}>
        All {all.length}
      </button>
    );
    return (
      <Panel key={name} title={name} empty={empty} action={action}>
        {shown}
      </Panel>
    );
  });
}

export function MailboxView() {
  const remote = useRemote("mailbox", () => api<Overview>("GET", "mailbox"));
  const agents = remote.value?.agents ?? [];
  const canWrite = me.value?.scopes.includes("write");
  return (
    <div class="page">
      <header class="top">
        <div class="headline">
          <h1>Mailbox</h1>
          <span class="facts">{seat.value ? <em>Active as {seat.value.agent}</em> : "Observing"}</span>
        </div>
        {canWrite && !seat.value && (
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
        <Chip label="Overview" isOn={!chosen.value} onPress={() => (chosen.value = undefined)} />
        {NAMES.map((name) => (
          <Chip
            key={name}
            label={name}
            count={remote.value && sectionOf(name).count?.(remote.value)}
            isUrgent={name === "Dead letters"}
            isOn={chosen.value === name}
            onPress={() => (chosen.value = name)}
          />
        ))}
      </nav>
      <div class="content">
        {seat.value && (
          <div class="notice seat">
            <p>This page holds {seat.value.agent}'s connection.</p>
            <button type="button" onClick={() => fetchMessages().catch(tellFault)}>
              Fetch messages
            </button>
            <button type="button" onClick={observe}>
              Return to observer
            </button>
          </div>
        )}
        <Loaded remote={remote}>{(overview) => <Sections overview={overview} />}</Loaded>
      </div>
    </div>
  );
}
