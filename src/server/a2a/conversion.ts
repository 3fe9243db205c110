import { Part as A2aPart, type Task as A2aTask, type Message, Role, type StreamResponse, TaskState } from "@a2a-js/sdk";
import { InboxError } from "../../inbox/error.ts";
import { MAILBOX_LIMITS } from "../../mailbox/limits.ts";
import type { MailboxTaskStatus } from "../../mailbox/schema.ts";
import type { MailboxTask, Part } from "../../mailbox/task-rows.ts";

/** Converts between the mailbox's tasks and A2A's tasks, messages and stream events. */

export const STATES: Record<MailboxTaskStatus, TaskState> = {
  submitted: TaskState.TASK_STATE_SUBMITTED,
  working: TaskState.TASK_STATE_WORKING,
  "input-required": TaskState.TASK_STATE_INPUT_REQUIRED,
  completed: TaskState.TASK_STATE_COMPLETED,
  failed: TaskState.TASK_STATE_FAILED,
  canceled: TaskState.TASK_STATE_CANCELED,
};

/** Whether a part has content. The SDK does not validate the parts of a 0.3 message. */
const hasContent = ({ content }: A2aPart): boolean =>
  content?.$case === "text" || content?.$case === "url"
    ? typeof content.value === "string"
    : content?.value !== undefined;

/** Converts a message's parts for storing: A2A's JSON, plus the `type` that the mailbox uses. */
export function partsIn({ parts }: Message): Part[] {
  if (parts.length === 0 || !parts.every(hasContent)) {
    throw new InboxError("invalid", "The message or one of its parts is empty. Give text, a file or data.");
  }
  const stored = parts.map((part) => {
    const kind = part.content?.$case;
    return { type: kind === "text" || kind === "data" ? kind : "file", ...(A2aPart.toJSON(part) as object) } as Part;
  });
  if (JSON.stringify(stored).length <= MAILBOX_LIMITS.body) return stored;
  throw new InboxError("limit", `A message holds ${MAILBOX_LIMITS.body} characters as JSON. Send files by URL.`);
}

const idsOf = ({ id, session_id }: MailboxTask) => ({ taskId: id, contextId: session_id ?? id });

const messageOf = (task: MailboxTask, { id, role, parts }: MailboxTask["messages"][number]): Message => ({
  messageId: id,
  ...idsOf(task),
  role: role === "user" ? Role.ROLE_USER : Role.ROLE_AGENT,
  parts: parts.map(A2aPart.fromJSON),
  metadata: undefined,
  extensions: [],
  referenceTaskIds: [],
});

const artifactOf = ({ id, name = "", description = "", parts }: MailboxTask["artifacts"][number]) => ({
  artifactId: id,
  name,
  description,
  parts: parts.map(A2aPart.fromJSON),
  metadata: undefined,
  extensions: [],
});

function statusOf(task: MailboxTask) {
  const last = task.messages.at(-1);
  const message = last?.role === "agent" && task.status !== "canceled" ? messageOf(task, last) : undefined;
  return { state: STATES[task.status], message, timestamp: task.updated_at };
}

export function a2aTaskOf(task: MailboxTask, historyLength = Infinity): A2aTask {
  const { id, from_agent, to_agent, messages, metadata } = task;
  return {
    id,
    contextId: idsOf(task).contextId,
    status: statusOf(task),
    artifacts: task.artifacts.map(artifactOf),
    history: messages.slice(Math.max(0, messages.length - historyLength)).map((each) => messageOf(task, each)),
    metadata: { ...metadata, from_agent, to_agent },
  };
}

export const taskEventOf = (task: MailboxTask, historyLength?: number): StreamResponse => ({
  payload: { $case: "task", value: a2aTaskOf(task, historyLength) },
});

/**
 * Returns the events that take a subscriber from `before` to `task`. Reports in between are sent as `working` updates.
 */
export function updatesOf(before: MailboxTask, task: MailboxTask): StreamResponse[] {
  const about = { ...idsOf(task), metadata: undefined };
  const latest = statusOf(task);
  const passed = task.messages
    .slice(before.messages.length)
    .filter(({ id, role }) => role === "agent" && id !== latest.message?.messageId)
    .map((each) => ({ state: STATES.working, message: messageOf(task, each), timestamp: each.created_at }));
  const update = (status: typeof latest): StreamResponse => ({
    payload: { $case: "statusUpdate", value: { ...about, status } },
  });
  const artifacts = task.artifacts.slice(before.artifacts.length).map(
    (each): StreamResponse => ({
      payload: {
        $case: "artifactUpdate",
        value: { ...about, artifact: artifactOf(each), append: false, lastChunk: true },
      },
    }),
  );
  return [...passed.map(update), ...artifacts, update(latest)];
}
