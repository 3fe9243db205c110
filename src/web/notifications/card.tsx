import { useLayoutEffect, useRef } from "preact/hooks";
import type { Notification, SourceStatus } from "../../sources/model.ts";
import { linksOf, type NotificationOffer, offersFor, rowOf } from "../../sources/view.ts";
import { now } from "../clock.ts";
import { Icon } from "../parts/icon.tsx";
import { Key } from "../parts/key.tsx";
import { Prose, WebLink } from "../parts/prose.tsx";
import { Facts } from "../parts/states.tsx";
import { busy, runOffer } from "./actions.tsx";
import { canWrite, selectedId } from "./state.ts";

/** One notification's card, with its links and buttons. */

interface Props {
  notification: Notification;
  sources: SourceStatus[];
}

/** Carries out the offer that has this key. Offers are made afresh, so that a snooze counts from the press. */
export function runOfferForKey({ notification, sources }: Props, key: string): NotificationOffer | undefined {
  const offer = offersFor(notification, sources, Date.now()).find((each) => each.key === key);
  if (offer?.url) open(offer.url, "_blank", "noreferrer");
  if (offer) runOffer(notification, offer);
  return offer;
}

function Body({ notification, sources }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const { body } = notification;
  const offers = offersFor(notification, sources, now.value).filter(({ verb }) => canWrite.value || verb === "open");
  useLayoutEffect(() => void element.current?.parentElement?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={element} class="body">
      {body && <Prose text={body} />}
      {linksOf(notification).map(({ label, url }) => (
        <p key={url} class="link">
          <Icon name="link" />
          <span>
            {label && `${label}: `}
            <WebLink href={url} />
          </span>
        </p>
      ))}
      <div class="offers">
        {offers.map(({ verb, key, label }) => (
          <button
            key={key}
            type="button"
            class={verb === "open" ? "primary" : undefined}
            onClick={() => runOfferForKey({ notification, sources }, key)}
          >
            {label}
            <Key name={key} />
          </button>
        ))}
      </div>
    </div>
  );
}

export function Card(props: Props) {
  const { id, isUnread, source, title, facts, marks, hasFailure, age } = rowOf(props.notification, now.value);
  const isSelected = selectedId.value === id;
  return (
    <article
      class={`card notification ${isUnread ? "unread" : "read"} ${isSelected ? "selected" : ""}`}
      aria-busy={busy.value.includes(id)}
      // Keys act on the selected card, so the selection follows the keyboard's focus.
      onFocusIn={({ target }) => {
        if ((target as Element).matches(":focus-visible")) selectedId.value = id;
      }}
    >
      <h2>
        <button
          type="button"
          class="head"
          aria-expanded={isSelected}
          onClick={() => (selectedId.value = isSelected ? undefined : id)}
        >
          <span class="meta">
            <span class="kind">{source}</span>
            <Facts of={facts} />
            {isUnread && <i class="new" role="img" aria-label="Unread" />}
            <span class="age">{age}</span>
            <Icon name="fold" />
          </span>
          <span class="title" dir="auto">
            {title}
          </span>
          {marks.length > 0 && (
            <span class={hasFailure ? "marks failed" : "marks"}>
              <Facts of={marks} />
            </span>
          )}
        </button>
      </h2>
      {isSelected && <Body {...props} />}
    </article>
  );
}
