/** The card that shows one item in the inbox. */

import { useComputed } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Target } from "../../inbox/interaction/actions.ts";
import { isOpen, isSnoozed, KIND_LABELS } from "../../inbox/item.ts";
import { oneLine } from "../../inbox/text.ts";
import { ageOf, snoozeLeftOf } from "../../inbox/view/durations.ts";
import { originOf, provenanceOf } from "../../inbox/view/facts.ts";
import { offersAt } from "../../inbox/view/offers.ts";
import { now } from "../clock.ts";
import { useFrozen, useFrozenHeight } from "../parts/frozen.ts";
import { Icon } from "../parts/icon.tsx";
import { Facts } from "../parts/states.tsx";
import { isPerson } from "../session.ts";
import { isBusy } from "./actions.ts";
import { Content } from "./card-content.tsx";
import { Choices, Footer } from "./card-controls.tsx";
import { draftedIds } from "./drafts.ts";
import { section, sectionOf } from "./filter.ts";
import { subjectOnPage } from "./names.ts";
import { Outcome, outcomeFactsOf } from "./outcome.tsx";
import type { Row } from "./rows.ts";
import { areKeysPaused, cardRequest, fold, select, unfold } from "./selection.ts";

/** The card's first line. The branch comes before the host: with several agents at work, it tells them apart best. */
function MetaLine({ project, item, showsOutcome }: Target & { showsOutcome: boolean }) {
  const origin = originOf(item);
  const facts = showsOutcome ? outcomeFactsOf(item) : [origin, origin !== item.source && oneLine(item.source)];
  const age = isSnoozed(item, now.value)
    ? snoozeLeftOf(item.snoozedUntil, now.value)
    : ageOf(item.closedAt ?? item.createdAt, now.value);
  return (
    <span class="meta" title={provenanceOf(item, now.value).join(" · ")}>
      <span class="kind">{KIND_LABELS[item.kind]}</span>
      <Facts of={[<b key="project">{subjectOnPage({ project, item })}</b>, ...facts]} />
      <span class="age">{age}</span>
      <Icon name="fold" />
    </span>
  );
}

/** Scrolls to the card or moves the focus into it, when `cardRequest` asks for that. */
function useCardRequest(id: string, element: RefObject<HTMLElement | null>): void {
  const request = useComputed(() => (cardRequest.value?.id === id ? cardRequest.value : undefined)).value;
  useLayoutEffect(() => {
    const card = element.current;
    if (!request || !card) return;
    cardRequest.value = undefined;
    const box = request.focus === "reply" ? card.querySelector("textarea") : null;
    (box ?? card).scrollIntoView({ block: request.scroll });
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
    // A reply from the server must not take the focus from a field that the person has gone on to.
    const isTypingElsewhere = document.activeElement?.matches("input, textarea");
    if (request.focus === "head" && !isTypingElsewhere) card.querySelector("button")?.focus({ preventScroll: true });
  }, [request]);
}

interface Props {
  row: Row;
  isSelected: boolean;
  isUnfolded: boolean;
}

/**
 * One item. A blocking item is shown whole, ready for one tap, and the others are a title each until they are unfolded.
 * A card whose item has left the section keeps its height, so that the cards below it stay where they are.
 */
export function Card({ row, isSelected, isUnfolded }: Props) {
  const { id } = row.item;
  const isSending = isBusy(id);
  // The event stream can report an action before its reply does. The card changes once, at the reply.
  const item = useFrozen(row.item, isSending);
  const target = { project: row.project, item };
  const isHistory = section.value === "history";
  const hasLeft = sectionOf(item, now.value) !== section.value;
  const hasDraft = draftedIds.value.has(id);
  const isOpened = isUnfolded || hasDraft;
  const isBlocking = row.placedAs.blocking && !isHistory;
  const showsBody = isOpened || isBlocking;

  // Under a question, a large Done reads as a yes, and it is none. So the reply box leads, and Done joins the rest.
  const isQuestion = item.kind === "decision" && !item.options;
  const offers = showsBody && isPerson.value ? offersAt(item, now.value) : [];
  const choices = isHistory || isQuestion ? [] : offers.filter(({ verb }) => verb === "choose" || verb === "done");
  const hasFooter = offers.length > 0 && (isOpened || isQuestion);

  const element = useRef<HTMLElement>(null);
  const minHeight = useFrozenHeight(element, hasLeft && !hasDraft, isOpened);
  useCardRequest(id, element);

  function onFocusIn({ target: focused }: FocusEvent): void {
    if (isSelected) return;
    select(id);
    if (focused instanceof Element && focused.matches(".head:focus-visible")) unfold(id);
  }

  function onClick({ target: clicked }: MouseEvent): void {
    select(id);
    // Sending the draft must not fold the card.
    if (hasDraft && clicked instanceof Element && clicked.closest(".body")) unfold(id);
  }

  function toggle(): void {
    if (isUnfolded) fold(id);
    else {
      unfold(id);
      cardRequest.value = { id, scroll: "nearest" };
    }
  }

  const classes = [
    "card",
    isBlocking && "blocking",
    isSelected && "selected",
    isSelected && areKeysPaused.value && "paused",
    hasLeft && "left",
    hasLeft && !isOpen(item) && "closed",
  ];
  return (
    <article
      ref={element}
      class={classes.filter(Boolean).join(" ")}
      style={{ minHeight }}
      aria-busy={isSending}
      onFocusIn={onFocusIn}
      onClickCapture={onClick}
    >
      <h3>
        <button type="button" class="head" aria-expanded={isUnfolded} onClick={toggle}>
          <MetaLine {...target} showsOutcome={hasLeft && !hasFooter} />
          <span class="title" dir="auto">
            {oneLine(item.title)}
          </span>
          {isHistory && !hasLeft && <Outcome item={item} />}
        </button>
      </h3>
      {showsBody && (
        <div class="body">
          <Content item={item} isOpened={isOpened} isHistory={isHistory} />
          {choices.length > 0 && <Choices target={target} offers={choices} isDisabled={hasLeft} />}
          {hasFooter && (
            <Footer
              target={target}
              offers={offers.filter((offer) => !choices.includes(offer))}
              isOpened={isOpened}
              hasLeft={hasLeft}
            />
          )}
        </div>
      )}
    </article>
  );
}
