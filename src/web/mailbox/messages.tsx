import type { ComponentChildren } from "preact";
import { excerpt, oneLine } from "../../inbox/text.ts";
import { ageOf } from "../../inbox/view/durations.ts";
import type { MailboxMessage } from "../../mailbox/message.ts";
import { now } from "../clock.ts";
import { Form } from "../parts/form.tsx";
import { FormDraftName } from "../parts/form-draft.ts";
import { Prose } from "../parts/prose.tsx";
import { Facts, Loaded } from "../parts/states.tsx";
import { showErrorToast, showToast } from "../parts/toast.tsx";
import { useRemote } from "../remote.ts";
import { api } from "../session.ts";
import { callTool, pageIdentity, senderName, sendOnce } from "./page-identity.ts";
import { ReplyField } from "./reply-field.tsx";

/** Shows a thread with its reply form, or the messages that are pending for an agent. */

export const MessageCard = ({
  from,
  facts,
  children,
}: {
  from: string;
  facts: ComponentChildren[];
  children: ComponentChildren;
}) => (
  <li class="message-card">
    <Facts of={[<b key="from">{from}</b>, ...facts]} />
    {children}
  </li>
);

const acknowledge = ({ id, recipient }: MailboxMessage) =>
  callTool("msg_ack", { agent: recipient, message_ids: [id] }).then(
    () => showToast({ text: `Taken from ${recipient}` }),
    showErrorToast,
  );

const isTakeable = ({ recipient, status }: MailboxMessage): boolean =>
  recipient === pageIdentity.value?.agent && (status === "pending" || status === "delivered");

/** Messages, each under its subject. A reply quotes the message that it names, and no other. */
const MessageList = ({ messages }: { messages: MailboxMessage[] }) => (
  <ol class="message-list">
    {messages.map((message) => {
      const { id, sender, recipient, subject, status, created_at, in_reply_to, attachments = [] } = message;
      const answered = in_reply_to && messages.find((each) => each.id === in_reply_to);
      return (
        <MessageCard key={id} from={`${sender} → ${recipient}`} facts={[ageOf(created_at, now.value), status]}>
          <b dir="auto">{oneLine(subject)}</b>
          {answered && <blockquote>{excerpt(answered.body, 90)}</blockquote>}
          <Prose text={[message.body, ...attachments.map((each) => `Attached: ${each}`)].join("\n")} />
          {isTakeable(message) && (
            <button type="button" onClick={({ detail }) => detail > 1 || acknowledge(message)}>
              Take it: {recipient} will not get it
            </button>
          )}
        </MessageCard>
      );
    })}
  </ol>
);

/** The messages that are pending for an agent. Showing them does not fetch them. */
export const WaitingMessages = ({ agent }: { agent: string }) => (
  <Loaded
    remote={useRemote("mailbox", () =>
      callTool<{ messages: MailboxMessage[] }>("msg_read_inbox", { agent, limit: 100, peek: true }),
    )}
  >
    {({ messages }) =>
      messages.length > 0 ? <MessageList messages={messages} /> : <p>Nothing is waiting for {agent}.</p>
    }
  </Loaded>
);

/**
 * Returns who gets a reply to this message. `inbox` takes no replies, so a reply to its notice goes to the notice's
 * recipient.
 */
const repliedTo = ({ sender, recipient }: MailboxMessage): string =>
  sender === senderName() || sender === "inbox" ? recipient : sender;

function ReplyForm({ messages, latest }: { messages: MailboxMessage[]; latest: MailboxMessage }) {
  const messageWith = (id?: string) => messages.find((message) => message.id === id);
  async function send({ body, answeredId }: Record<string, string>): Promise<void> {
    const answered = messageWith(answeredId);
    if (!answered) throw new Error("The message that this answers is gone. Press Answer the newest to send it.");
    const { id: in_reply_to, subject } = answered;
    await sendOnce("msg_send", { sender: senderName(), recipient: repliedTo(answered), subject, body, in_reply_to });
  }
  function label(id: string): string {
    const answered = messageWith(id);
    return answered ? `Reply to ${repliedTo(answered)}, about “${excerpt(answered.body, 60)}”` : "Reply";
  }
  return (
    <Form submit={`Send as ${senderName()}`} onSubmit={send}>
      <ReplyField
        latestId={latest.id}
        label={label}
        notice="A newer message has arrived. Your reply still answers the earlier one."
      />
    </Form>
  );
}

export const Thread = ({ id }: { id: string }) => (
  <Loaded remote={useRemote("mailbox", () => api<MailboxMessage[]>("GET", `threads/${encodeURIComponent(id)}`))}>
    {(messages) => {
      const latest = messages.at(-1);
      return (
        <FormDraftName.Provider value={`thread ${id} as ${senderName()}`}>
          <MessageList messages={messages} />
          {latest && <ReplyForm messages={messages} latest={latest} />}
        </FormDraftName.Provider>
      );
    }}
  </Loaded>
);
