import type { ComponentChildren } from "preact";
import { isoOf, timeOf } from "../../inbox/item.ts";
import { excerpt, oneLine, plural } from "../../inbox/text.ts";
import { ageOf, durationOf } from "../../inbox/view/durations.ts";
import type { Overview } from "../../server/mailbox/overview.ts";
import { now } from "../clock.ts";
import { openDialog } from "../parts/dialog.tsx";
import { Line, type Tone } from "../parts/panel.tsx";
import { tell, tellFault } from "../parts/toast.tsx";
import { isUnderWay, TaskHistory, Thread } from "./reading.tsx";
import { callTool } from "./seat.ts";

interface Section {
  empty: ComponentChildren;
  /** How many deserve a look. */
  count?(overview: Overview): number;
  lines(overview: Overview): ComponentChildren[];
}

type Heading = Overview["messages"][number];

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
const isWaiting = ({ status }: Heading): boolean => status === "pending" || status === "delivered";

const opener =
  ({ subject, thread_id }: Pick<Heading, "subject" | "thread_id">) =>
  () =>
    openDialog(excerpt(subject, 80), <Thread id={thread_id} />);

/** The latest conversation first, each with its latest message first. */
function conversationsIn(messages: Heading[]): [Heading, ...Heading[]][] {
  const threads = new Map<string, [Heading, ...Heading[]]>();
  for (const message of messages)
    threads.set(message.thread_id, [...(threads.get(message.thread_id) ?? []), message] as [Heading]);
  return [...threads.values()];
}

const retry = (dlq_id: string) => callTool("dlq_retry", { dlq_id }).then(() => tell({ text: "Sent again" }), tellFault);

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
    lines: ({ messages }) =>
      conversationsIn(messages).map((thread) => {
        const [latest] = thread;
        const first = thread.at(-1) ?? latest;
        const unread = thread.filter(isWaiting).length;
        const people = [...new Set(thread.toReversed().flatMap(({ sender, recipient }) => [sender, recipient]))];
        return (
          <Line
            key={first.thread_id}
            icon="mailbox"
            title={oneLine(first.subject)}
            tone="busy"
            tag={unread > 0 ? `${unread} pending` : undefined}
            facts={[people.join(", "), plural(thread.length, "message"), age(latest.created_at)]}
            onOpen={opener(first)}
          />
        );
      }),
  },
  Tasks: {
    empty: "No tasks. Delegate one with Write.",
    count: ({ tasks }) => tasks.filter(isUnderWay).length,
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
    count: ({ deadLetterCount }) => deadLetterCount,
    lines: ({ deadLetters }) =>
      deadLetters.map((letter) => (
        <Line
          key={letter.id}
          icon="alert"
          title={oneLine(letter.subject)}
          facts={[`${letter.sender} → ${letter.recipient}`, letter.reason, age(letter.created_at)]}
          onOpen={opener(letter)}
        >
          <button type="button" class="quiet" onClick={() => retry(letter.id)}>
            Retry
          </button>
        </Line>
      )),
  },
  Activity: {
    empty: "No messages yet.",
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
