import { useState } from "preact/hooks";
import { joinUpTo } from "../../inbox/text.ts";
import type { Overview } from "../../server/mailbox/overview.ts";
import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";
import { showToast } from "../parts/toast.tsx";
import { activate, callTool, senderName, sendOnce } from "./page-identity.ts";

/** The Mailbox view's dialogs for acting as an agent, and for writing a message or task. */

type Agents = Overview["agents"];

const AgentField = ({ label, agents }: { label: string; agents: Agents }) => (
  <>
    <label>
      {label}
      <input name="agent" list="agents" required autocomplete="off" autocapitalize="none" autofocus />
    </label>
    <datalist id="agents">
      {agents.map(({ name, online }) => (
        <option key={name} value={name}>
          {online ? "online" : "offline"}
        </option>
      ))}
    </datalist>
  </>
);

export function openActivate(agents: Agents): void {
  openDialog(
    "Activate as an agent",
    <Form submit="Activate" onSubmit={({ agent = "" }) => activate(agent).then(closeDialog)}>
      <p>
        This page can then read the agent's messages and write in its name. The agent keeps its messages and stays
        connected.
      </p>
      <AgentField label="Agent" agents={agents} />
    </Form>,
  );
}

function WriteForm({ agents }: { agents: Agents }) {
  const [unknownName, setUnknownName] = useState<string>();

  /** Asks the server afresh, because an agent may have arrived since the form was opened. */
  async function isKnown(name: string, mayWait: boolean): Promise<boolean> {
    const names = (await callTool<{ agents: Agents }>("msg_list_agents", {})).agents.map((agent) => agent.name);
    if (name.toLowerCase() === "user" || names.includes(name)) return true;
    if (mayWait) return false;
    setUnknownName(name);
    throw new Error(`Nobody is named ${name}.${names.length > 0 ? ` The agents are: ${joinUpTo(names)}.` : ""}`);
  }

  async function submit({ agent = "", subject, body, isTask, mayWait }: Record<string, string>): Promise<void> {
    const name = agent.trim();
    if (isTask) {
      await sendOnce("a2a_submit_task", { from_agent: senderName(), to_agent: name, message: `${subject}\n\n${body}` });
      closeDialog();
      return showToast({ text: `Delegated to ${name}` });
    }
    const hasRecipient = await isKnown(name, Boolean(mayWait) && name === unknownName);
    await sendOnce("msg_send", { sender: senderName(), recipient: name, subject, body });
    closeDialog();
    showToast({ text: hasRecipient ? `Sent to ${name}` : `Waiting for an agent named ${name}` });
  }

  return (
    <Form submit="Send" onSubmit={submit}>
      <AgentField label="To" agents={agents} />
      <label>
        Subject
        <input name="subject" required autocomplete="off" />
      </label>
      <label>
        Message
        <textarea name="body" rows={4} required />
      </label>
      <label class="tick">
        <input type="checkbox" name="isTask" />
        Delegate it as a task
      </label>
      {unknownName && (
        <label class="tick">
          <input type="checkbox" name="mayWait" />
          Let it wait for an agent named {unknownName}
        </label>
      )}
    </Form>
  );
}

export const openWrite = (agents: Agents): void =>
  openDialog(`Write as ${senderName()}`, <WriteForm agents={agents} />);
