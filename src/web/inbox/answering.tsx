import { isOpen } from "../../inbox/item.ts";
import { replyHintOf } from "../../inbox/view/facts.ts";
import { type Offer, reopeningOf } from "../../inbox/view/offers.ts";
import { Icon, type IconName } from "../parts/icon.tsx";
import { Key } from "../parts/key.tsx";
import { accept, reply } from "./acts.tsx";
import { drafts, setDraft } from "./drafts.ts";
import type { Entry } from "./list.ts";

const isTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

export function Choices({ entry, offers }: { entry: Entry; offers: Offer[] }) {
  const { item } = entry;
  const isPicked = ({ action }: Offer) =>
    action?.type === "close" && action.status === item.status && action.choice === item.choice;
  return (
    <div class="choices">
      {offers.map((offer) => (
        <button
          key={offer.key}
          type="button"
          class={isPicked(offer) ? "picked" : offer.key === "a" ? "primary" : ""}
          disabled={!isOpen(item)}
          onClick={() => accept(entry, offer)}
        >
          {(isPicked(offer) || offer.verb === "done") && <Icon name="done" />}
          <span>{offer.label}</span>
          {offer.key === "a" && <span class="unseen">(recommended)</span>}
          <Key name={offer.key} />
        </button>
      ))}
    </div>
  );
}

/** Enter sends where there is a keyboard with a Shift key. On a phone it starts a new line, and options have no letters. */
export function Reply({ entry }: { entry: Entry }) {
  const { item } = entry;
  const draft = drafts.value[item.id] ?? "";
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || isTouch()) return;
    event.preventDefault();
    void reply(entry);
  }
  return (
    <div class="reply">
      <textarea
        id={`reply-${item.id}`}
        rows={1}
        aria-label={`Reply to ${item.n}`}
        placeholder={replyHintOf(isTouch() ? { ...item, options: undefined } : item)}
        value={draft}
        disabled={!isOpen(item) && !draft}
        onInput={(event) => setDraft(item, event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button
        type="button"
        class="primary square"
        aria-label="Send"
        disabled={!draft.trim() || !isOpen(item)}
        onClick={() => reply(entry)}
      >
        <Icon name="send" />
      </button>
    </div>
  );
}

const ICONS: Partial<Record<Offer["verb"], IconName>> = {
  done: "done",
  explain: "explain",
  snooze: "snooze",
  drop: "drop",
  reopen: "reopen",
};

export function More({ entry, offers }: { entry: Entry; offers: Offer[] }) {
  const { item } = entry;
  return (
    <div class="more">
      {(isOpen(item) ? offers : [reopeningOf(item)]).map((offer) => {
        const icon = ICONS[offer.verb];
        return (
          icon && (
            <button key={offer.key} type="button" class="quiet" onClick={() => accept(entry, offer)}>
              <Icon name={icon} />
              {offer.label}
              <Key name={offer.key} />
            </button>
          )
        );
      })}
      {!isOpen(item) && drafts.value[item.id] && (
        <button type="button" class="quiet" onClick={() => setDraft(item, "")}>
          Discard my reply
        </button>
      )}
    </div>
  );
}
