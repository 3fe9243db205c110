import type { ComponentChildren } from "preact";
import { excerpt, oneLine } from "../../inbox/text.ts";
import { ageOf } from "../../inbox/view/durations.ts";
import type { Message } from "../../mailbox/message.ts";
import type { ReadableTask } from "../../server/mailbox/overview.ts";
import { now } from "../clock.ts";
import { Form } from "../parts/form.tsx";
import { Prose } from "../parts/prose.tsx";
import { Facts, Loaded } from "../parts/states.tsx";
import { tell, tellFault } from "../parts/toast.tsx";
import { useRemote } from "../remote.ts";
import { api } from "../session.ts";
import { callTool, seat, speaker } from "./seat.ts";

const Letter = ({
  from,
  facts,
  children,
}: {
  from: string;
  facts: ComponentChildren[];
  children: ComponentChildren;
}) => (
  <li class="letter">
    <Facts of={[<b key="from">{from}</b>, ...facts]} />
    {children}
  </li>
);

const acknowledge = ({ id, recipient }: Message) =>
  callTool("msg_ack", { agent: recipient, message_ids: [id] }).then(() => tell({ text: "Acknowledged" }), tellFault);

/** A reply quotes the message that it names, and no other. */
export const Letters = ({ messages }: { messages: Message[] }) => (
  <ol class="letters">
    {messages.map((message) => {
      const { id, sender, recipient, status, created_at, in_reply_to, attachments = [] } = message;
      const answered = messages.find((each) => each.id === in_reply_to);
      return (
        <Letter key={id} from={`${sender} → ${recipient}`} facts={[ageOf(created_at, now.value), status]}>
          {answered && <blockquote>{excerpt(answered.body, 90)}</blockquote>}
          <Prose text={[message.body, ...attachments.map((each) => `Attached: ${each}`)].join("\n")} />
          {message.require_ack && status === "delivered" && recipient === seat.value?.agent && (
            <button type="button" onClick={() => acknowledge(message)}>
              Acknowledge
            </button>
          )}
        </Letter>
      );
    })}
  </ol>
);

function Answer({ to }: { to: Message }) {
  const recipient = to.sender === speaker() ? to.recipient : to.sender;
  const send = ({ body }: Record<string, string>) =>
    callTool("msg_send", { sender: speaker(), recipient, subject: to.subject, body, in_reply_to: to.id });
  return (
    <Form submit={`Send as ${speaker()}`} onSubmit={send}>
      <label>
        Reply to {recipient}
        <textarea name="body" rows={2} required />
      </label>
    </Form>
  );
}

export const Thread = ({ id }: { id: string }) => (
  <Loaded remote={useRemote("mailbox", () => api<Message[]>("GET", `threads/${encodeURIComponent(id)}`))}>
    {(messages) => {
      const last = messages.at(-1);
      return (
        <>
          <Letters messages={messages} />
          {last && <Answer to={last} />}
        </>
      );
    }}
  </Loaded>
);

export const isUnderWay = ({ status }: Pick<ReadableTask, "status">): boolean =>
  !/^(?:completed|failed|canceled)$/.test(status);

function TaskActions({ task: { id: task_id, from_agent, to_agent } }: { task: ReadableTask }) {
  if (speaker() === from_agent) {
    return <Form submit="Cancel the task" onSubmit={() => callTool("a2a_cancel_task", { task_id })} />;
  }
  if (speaker() !== to_agent) return null;
  return (
    <Form submit="Report" onSubmit={(fields) => callTool("a2a_respond_task", { task_id, ...fields })}>
      <label>
        Report
        <textarea name="message" rows={2} required />
      </label>
      <label>
        Status
        <select name="status">
          {["completed", "working", "input-required", "failed"].map((status) => (
            <option key={status}>{status}</option>
          ))}
        </select>
      </label>
    </Form>
  );
}

export const TaskHistory = ({ id }: { id: string }) => (
  <Loaded remote={useRemote("mailbox", () => api<ReadableTask>("GET", `tasks/${encodeURIComponent(id)}`))}>
    {(task) => (
      <>
        <p>
          <Facts of={[<b key="status">{task.status}</b>, `${task.from_agent} → ${task.to_agent}`]} />
        </p>
        <ol class="letters">
          {task.messages.map((entry) => (
            <Letter
              key={entry.id}
              from={entry.role === "user" ? task.from_agent : task.to_agent}
              facts={[ageOf(entry.created_at, now.value)]}
            >
              <Prose text={entry.text} />
            </Letter>
          ))}
          {task.artifacts.map((artifact) => (
            <Letter key={artifact.id} from="Artifact" facts={[oneLine(artifact.name ?? "")]}>
              <Prose text={artifact.text} />
            </Letter>
          ))}
        </ol>
        {isUnderWay(task) && <TaskActions task={task} />}
      </>
    )}
  </Loaded>
);
