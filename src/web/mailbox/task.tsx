import { useState } from "preact/hooks";
import { oneLine } from "../../inbox/text.ts";
import { ageOf } from "../../inbox/view/durations.ts";
import type { ReadableTask } from "../../server/mailbox/overview.ts";
import { now } from "../clock.ts";
import { Form } from "../parts/form.tsx";
import { FormDraftName } from "../parts/form-draft.ts";
import { Prose } from "../parts/prose.tsx";
import { Facts, Loaded } from "../parts/states.tsx";
import { showErrorToast } from "../parts/toast.tsx";
import { useRemote } from "../remote.ts";
import { api } from "../session.ts";
import { MessageCard } from "./messages.tsx";
import { callTool, senderName, sendOnce } from "./page-identity.ts";
import { ReplyField } from "./reply-field.tsx";

/** Shows a task's history, with the forms to answer, report on or cancel it. */

interface Props {
  task: ReadableTask;
}

const isOpen = ({ status }: ReadableTask): boolean => !["completed", "failed", "canceled"].includes(status);

/** The requester's answer to a task that needs input. A task has one question at a time, so an older one takes no answer. */
function AnswerForm({ task: { id: task_id, to_agent, messages } }: Props) {
  const questionId = messages.at(-1)?.id ?? "";
  async function send({ body, answeredId }: Record<string, string>): Promise<void> {
    if (answeredId !== questionId)
      throw new Error("Nothing was sent. Read the new question, then press Answer the newest.");
    await sendOnce("a2a_respond_task", { task_id, status: "working", message: body });
  }
  return (
    <Form submit="Answer" onSubmit={send}>
      <ReplyField
        latestId={questionId}
        label={() => `Your answer to ${to_agent}`}
        notice={`${to_agent} has asked something else since you began this answer.`}
      />
    </Form>
  );
}

/** A cancelled task cannot be resumed, so cancelling takes a second press, on another button. */
function CancelButton({ task: { id: task_id, to_agent } }: Props) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) {
    return (
      <button type="button" class="quiet" onClick={() => setAsking(true)}>
        Cancel the task…
      </button>
    );
  }
  return (
    <div class="notice with-buttons">
      <p>This ends the task for {to_agent}, and cannot be undone.</p>
      <button
        type="button"
        onClick={({ detail }) => detail > 1 || callTool("a2a_cancel_task", { task_id }).catch(showErrorToast)}
      >
        Yes, cancel
      </button>
      <button type="button" onClick={() => setAsking(false)}>
        Keep it
      </button>
    </div>
  );
}

const ReportForm = ({ task }: Props) => (
  <Form submit="Report" onSubmit={(fields) => sendOnce("a2a_respond_task", { task_id: task.id, ...fields })}>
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

function TaskActions({ task }: Props) {
  const needsInput = task.status === "input-required";
  if (senderName() === task.from_agent) {
    return (
      <>
        {needsInput && <AnswerForm task={task} />}
        <CancelButton task={task} />
      </>
    );
  }
  if (senderName() === task.to_agent) return <ReportForm task={task} />;
  return needsInput ? <p>It waits for an answer from {task.from_agent}.</p> : null;
}

export const TaskHistory = ({ id }: { id: string }) => (
  <Loaded remote={useRemote("mailbox", () => api<ReadableTask>("GET", `tasks/${encodeURIComponent(id)}`))}>
    {(task) => (
      <FormDraftName.Provider value={`task ${id} as ${senderName()}`}>
        <p>
          <Facts of={[<b key="status">{task.status}</b>, `${task.from_agent} → ${task.to_agent}`]} />
        </p>
        <ol class="message-list">
          {task.messages.map((entry) => (
            <MessageCard
              key={entry.id}
              from={entry.role === "user" ? task.from_agent : task.to_agent}
              facts={[ageOf(entry.created_at, now.value)]}
            >
              <Prose text={entry.text} />
            </MessageCard>
          ))}
          {task.artifacts.map((artifact) => (
            <MessageCard key={artifact.id} from="Artifact" facts={[oneLine(artifact.name ?? "")]}>
              <Prose text={artifact.text} />
            </MessageCard>
          ))}
        </ol>
        {isOpen(task) && <TaskActions task={task} />}
      </FormDraftName.Provider>
    )}
  </Loaded>
);
