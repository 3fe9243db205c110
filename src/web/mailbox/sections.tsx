import type { ComponentChildren } from "preact";
import { isoOf, timeOf } from "../../inbox/item.ts";
import { excerpt, joinUpTo, oneLine, plural } from "../../inbox/text.ts";
import { ageOf, durationOf } from "../../inbox/view/durations.ts";
import type { Overview, PagedList } from "../../server/mailbox/overview.ts";
import { now } from "../clock.ts";
import { openDialog } from "../parts/dialog.tsx";
import { Line, type Tone } from "../parts/panel.tsx";
import { showErrorToast, showToast } from "../parts/toast.tsx";
import { Thread } from "./messages.tsx";
import { callTool } from "./page-identity.ts";
import { TaskHistory } from "./task.tsx";

/** The Mailbox view's sections: agents, threads, tasks, leases, dead letters and activity. */

interface Section {
  empty: ComponentChildren;
  /** The list that it shows, if that comes in pages. */
  list?: PagedList;
  /** The number shown on the section's filter button. */
  count?(overview: Overview): number;
  lines(overview: Overview): ComponentChildren[];
}

type MessageSummary = Overview["messages"][number];

const TONES: Record<string, Tone> = {
  idle: "good",
  completed: "good",
  busy: "busy",
  working: "busy",
  pending: "busy",
  delivered: "busy",
  blocked: "bad",
  "input-required": "bad",
  failed: "bad",
  expired: "bad",
};

const age = (iso: string): string => ageOf(iso, now.value);

const opener =
  ({ subject, thread_id }: Pick<MessageSummary, "subject" | "thread_id">) =>
  () =>
    openDialog(excerpt(subject, 80), <Thread id={thread_id} />);

/** The dead letters that are being retried, or have been. Their rows stay until the list has loaded again. */
const retried = new Set<string>();

async function retry(dlq_id: string): Promise<void> {
  if (retried.has(dlq_id)) return;
  retried.add(dlq_id);
  try {
    const result = await callTool<{ retried: boolean }>("dlq_retry", { dlq_id });
    showToast({ text: result.retried ? "Sent again" : "Its sender had sent it again already" });
  } catch (error) {
    retried.delete(dlq_id);
    showErrorToast(error);
  }
}

export const SECTIONS = {
  Agents: {
    empty: (
      <>
        No agent has used the mailbox. Give them its tools with <code>agent-inbox mcp --tools inbox,mailbox</code>
      </>
    ),
    count: ({ agents }) => agents.filter(({ online }) => online).length,
    lines: ({ agents }) =>
      agents.map(({ name, role, online, status, note, last_active }) => (
        <Line
          key={name}
          title={name}
          tone={online ? TONES[status] : undefined}
          tag={online ? status : "offline"}
          facts={[oneLine(role), oneLine(note ?? ""), age(last_active)]}
        />
      )),
  },
  Conversations: {
    empty: "No messages yet.",
    list: "threads",
    lines: ({ threads }) =>
      threads.map(({ id, subject, participants, messageCount, pendingCount, updated_at }) => (
        <Line
          key={id}
          icon="mailbox"
          title={oneLine(subject)}
          tone="busy"
          tag={pendingCount > 0 ? `${pendingCount} pending` : undefined}
          facts={[joinUpTo(participants), plural(messageCount, "message"), age(updated_at)]}
          onOpen={opener({ subject, thread_id: id })}
        />
      )),
  },
  Tasks: {
    empty: "No tasks. Delegate one with Write.",
    list: "tasks",
    count: ({ counts }) => counts.openTasks,
    lines: ({ tasks }) =>
      tasks.map(({ id, title, status, from_agent, to_agent, updated_at }) => (
        <Line
          key={id}
          title={title}
          tone={TONES[status]}
          tag={status}
          facts={[`${from_agent} → ${to_agent}`, age(isoOf(updated_at))]}
          onOpen={() => openDialog("Task", <TaskHistory id={id} />)}
        />
      )),
  },
  Leases: {
    empty: "Nothing is held.",
    count: ({ leases }) => leases.length,
    lines: ({ leases }) =>
      leases.map(({ resource_id, agent_id, lease_type, fence, expires_at }) => (
        <Line
          key={fence}
          icon="lock"
          title={oneLine(resource_id)}
          tag={lease_type}
          facts={[agent_id, `fence ${fence}`, `ends in ${durationOf(Math.max(0, timeOf(expires_at) - now.value))}`]}
        />
      )),
  },
  "Dead letters": {
    empty: "Nothing has expired or failed to arrive.",
    list: "deadLetters",
    count: ({ counts }) => counts.deadLetters,
    lines: ({ deadLetters }) =>
      deadLetters.map((message) => (
        <Line
          key={message.id}
          icon="alert"
          title={oneLine(message.subject)}
          facts={[`${message.sender} → ${message.recipient}`, message.reason, age(message.created_at)]}
          onOpen={opener(message)}
        >
          {/* The second click of a double click may land on the row that has moved up. */}
          <button type="button" class="quiet" onClick={({ detail }) => detail > 1 || retry(message.id)}>
            Retry
          </button>
        </Line>
      )),
  },
  Activity: {
    empty: "No messages yet.",
    list: "messages",
    lines: ({ messages }) =>
      messages.map((message) => (
        <Line
          key={message.id}
          title={oneLine(message.subject)}
          tone={TONES[message.status]}
          tag={message.status}
          facts={[
            `${message.sender} → ${message.recipient}`,
            message.priority !== "normal" && `${message.priority} priority`,
            age(message.created_at),
          ]}
          onOpen={opener(message)}
        />
      )),
  },
} satisfies Record<string, Section>;

export type SectionName = keyof typeof SECTIONS;
export const sectionOf = (name: SectionName): Section => SECTIONS[name];
