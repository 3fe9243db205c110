/** The messages, the message box and the buttons on a conversation's card. */

import type { Conversation, Message } from "../../inbox/conversations/conversation.ts";
import { printable } from "../../inbox/text.ts";
import { type AgentOffer, messageStatusOf } from "../../inbox/view/agents.ts";
import { agentNameOf } from "../../inbox/view/waits.ts";
import { DiscardButton } from "../inbox/card-controls.tsx";
import { draftedIds, focusedReplyId } from "../inbox/drafts.ts";
import { WordsBox } from "../inbox/words-box.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";
import { Key } from "../parts/key.tsx";
import { offersOnPageFor, runAgentOffer, sendMessage } from "./agent-commands.ts";

const ICONS: Record<AgentOffer["verb"], IconName> = { message: "mailbox", stop: "stop", go: "link", dismiss: "done" };

interface Props {
  conversation: Conversation;
  rowId: string;
}

export const AgentButton = ({ conversation, offer, rowId }: Props & { offer: AgentOffer }) => (
  <button type="button" class="quiet" data-key={offer.key} onClick={() => runAgentOffer(conversation, offer, rowId)}>
    <Icon name={ICONS[offer.verb]} />
    {offer.label}
    <Key name={offer.key} />
  </button>
);

/** The person's messages, each with what has become of it. */
export const Messages = ({ of }: { of: Message[] }) =>
  of.length > 0 ? (
    <ul class="sent-messages" aria-label="Your messages">
      {of.map((message) => (
        <li key={message.id} class={message.status}>
          <p dir="auto">{printable(message.text)}</p>
          <span class="facts">{messageStatusOf(message)}</span>
        </li>
      ))}
    </ul>
  ) : null;

export function AgentControls({ conversation, rowId, isOpened }: Props & { isOpened: boolean }) {
  const offers = offersOnPageFor(conversation);
  const canSend = offers.some(({ verb }) => verb === "message");
  const hasDraft = draftedIds.value.has(conversation.id);
  // An agent that exits never takes the box away from under the cursor: the rest of the words would be shortcuts.
  const hasBox = (canSend && isOpened) || hasDraft || focusedReplyId.value === rowId;
  if (offers.length === 0) return null;
  return (
    <div class="footer">
      {hasBox && (
        <WordsBox
          rowId={rowId}
          draftId={conversation.id}
          label={`Message ${agentNameOf(conversation)}`}
          canSend={canSend}
          keepsSelection
          send={() => sendMessage(conversation)}
        />
      )}
      <div class="more">
        {offers
          .filter(({ verb }) => verb !== "message" || !hasBox)
          .map((offer) => (
            <AgentButton key={offer.key} conversation={conversation} offer={offer} rowId={rowId} />
          ))}
      </div>
      {hasDraft && !canSend && <DiscardButton id={conversation.id} />}
    </div>
  );
}
