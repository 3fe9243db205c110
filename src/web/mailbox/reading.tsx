import type { ComponentChildren } from "preact";
import { excerpt, oneLine } from "../../inbox/text.ts";
import { ageOf } from "../../inbox/view/durations.ts";
import type { Message } from "../../mailbox/message.ts";
import { now } from "../clock.ts";
import { Form } from "../parts/form.tsx";
import { FormDraftName } from "../parts/form-draft.ts";
import { Prose } from "../parts/prose.tsx";
import { Facts, Loaded } from "../parts/states.tsx";
import { showErrorToast, showToast } from "../parts/toast.tsx";
import { useRemote } from "../remote.ts";
import { api } from "../session.ts";
import { ReplyField } from "./reply-field.tsx";
import { callTool, seat, sendOnce, speaker } from "./seat.ts";

export const Letter = ({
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
  callTool("msg_ack", { agent: recipient, message_ids: [id] }).then(
    () => showToast({ text: `Taken from ${recipient}` }),
    showErrorToast,
  );

const isTakeable = ({ recipient, status }: Message): boolean =>
  recipient === seat.value?.agent && (status === "pending" || status === "delivered");

/** Messages, each under its subject. A reply quotes the message that it names, and no other. */
const Letters = ({ messages }: { messages: Message[] }) => (
  <ol class="letters">
    {messages.map((message) => {
      const { id, sender, recipient, subject, status, created_at, in_reply_to, attachments = [] } = message;
      const answered = in_reply_to && messages.find((each) => each.id === in_reply_to);
      return (
        <Letter key={id} from={`${sender} → ${recipient}`} facts={[ageOf(created_at, now.value), status]}>
          <b dir="auto">{oneLine(subject)}</b>
          {answered && <blockquote>{excerpt(answered.body, 90)}</blockquote>}
          <Prose text={[message.body, ...attachments.map((each) => `Attached: ${each}`)].join("\n")} />
          {isTakeable(message) && (
            <button type="button" onClick={({ detail }) => detail > 1 || acknowledge(message)}>
              Take it: {recipient} will not get it
            </button>
          )}
        </Letter>
      );
    })}
  </ol>
);

/** What waits for an agent. Looking at it leaves it for that agent. */
export const WaitingMessages = ({ agent }: { agent: string }) => (
  <Loaded
    remote={useRemote("mailbox", () =>
      callTool<{ messages: Message[] }>("msg_read_inbox", { agent, limit: 100, peek: true }),
    )}
  >
    {({ messages }) => (messages.length > 0 ? <Letters messages={messages} /> : <p>Nothing is waiting for {agent}.</p>)}
  </Loaded>
);

/** Who gets a reply to this message. The inbox's own notices take none, so their reply goes to their recipient. */
const repliedTo = ({ sender, recipient }: Message): string =>
  sender === speaker() || sender === "inbox" ? recipient : sender;

function ReplyForm({ messages, latest }: { messages: Message[]; latest: Message }) {
  const messageWith = (id?: string) => messages.find((message) => message.id === id);
  async function send({ body, answeredId }: Record<string, string>): Promise<void> {
    const answered = messageWith(answeredId);
    if (!answered) throw new Error("The message that this answers is gone. Press Answer the newest to send it.");
    const { id: in_reply_to, subject } = answered;
    await sendOnce("msg_send", { sender: speaker(), recipient: repliedTo(answered), subject, body, in_reply_to });
  }
  function label(id: string): string {
    const answered = messageWith(id);
    return answered ? `Reply to ${repliedTo(answered)}, about “${excerpt(answered.body, 60)}”` : "Reply";
  }
  return (
    <Form submit={`Send as ${speaker()}`} onSubmit={send}>
      <ReplyField
        latestId={latest.id}
        label={label}
        notice="A newer message has arrived. Your reply still answers the earlier one."
      />
    </Form>
  );
}

export const Thread = ({ id }: { id: string }) => (
  <Loaded remote={useRemote("mailbox", () => api<Message[]>("GET", `threads/${encodeURIComponent(id)}`))}>
    {(messages) => {
      const latest = messages.at(-1);
      return (
        <FormDraftName.Provider value={`thread ${id} as ${speaker()}`}>
          <Letters messages={messages} />
          {latest && <ReplyForm messages={messages} latest={latest} />}
        </FormDraftName.Provider>
      );
    }}
  </Loaded>
);
