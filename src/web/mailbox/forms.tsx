import { plural } from "../../inbox/text.ts";
import type { Message } from "../../mailbox/message.ts";
import type { Overview } from "../../server/mailbox/overview.ts";
import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";
import { tell } from "../parts/toast.tsx";
import { Letters } from "./reading.tsx";
import { activate, callTool, speaker } from "./seat.ts";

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
  async function submit({ agent = "", replace }: Record<string, string>): Promise<void> {
    if (!replace && agents.some(({ name, online }) => online && name === agent.trim())) {
      throw new Error(`${agent.trim()} is online. Tick the box to end its connection, or use another name.`);
    }
    await activate(agent, Boolean(replace));
    closeDialog();
  }
  openDialog(
    "Activate as an agent",
    <Form submit="Activate" onSubmit={submit}>
      <p>This page takes the agent's connection: it can then fetch its messages and send in its name.</p>
      <AgentField label="Agent" agents={agents} />
      <label class="tick">
        <input type="checkbox" name="replace" />
        Replace its live connection, which ends that one
      </label>
    </Form>,
  );
}

export function openWrite(agents: Agents): void {
  async function submit({ agent, subject, body, isTask }: Record<string, string>): Promise<void> {
    await (isTask
      ? callTool("a2a_submit_task", { from_agent: speaker(), to_agent: agent, message: `${subject}\n\n${body}` })
      : callTool("msg_send", { sender: speaker(), recipient: agent, subject, body }));
    closeDialog();
    tell({ text: `${isTask ? "Delegated" : "Sent"} to ${agent}` });
  }
  openDialog(
    `Write as ${speaker()}`,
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
    </Form>,
  );
}

export async function fetchMessages(): Promise<void> {
  const agent = speaker();
  const { messages } = await callTool<{ messages: Message[] }>("msg_read_inbox", { agent });
  if (messages.length === 0) tell({ text: `Nothing is waiting for ${agent}` });
  else openDialog(`Fetched ${plural(messages.length, "message")}`, <Letters messages={messages} />);
}
