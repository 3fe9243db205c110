import { useLayoutEffect, useRef } from "preact/hooks";
import { type Item, isOpen, isSnoozed, KIND_LABELS } from "../../inbox/item.ts";
import { SECRET_BY_HAND, secretCommandOf } from "../../inbox/rules/secret-advice.ts";
import { oneLine, printable } from "../../inbox/text.ts";
import { ageOf, snoozeLeftOf } from "../../inbox/view/durations.ts";
import {
  answerOf,
  deliveryOf,
  endingOf,
  originOf,
  provenanceOf,
  secretTaskOf,
  UNSEEN_HINT,
} from "../../inbox/view/facts.ts";
import { offersAt } from "../../inbox/view/offers.ts";
import { now } from "../clock.ts";
import { Copyable } from "../parts/copy.tsx";
import { Icon } from "../parts/icon.tsx";
import { Prose, WebLink } from "../parts/prose.tsx";
import { Facts } from "../parts/states.tsx";
import { isPerson } from "../session.ts";
import { busyIds } from "./acts.tsx";
import { Choices, More, Reply } from "./answering.tsx";
import { draftedIds } from "./drafts.ts";
import { type Entry, select } from "./list.ts";
import { subjectOnPage } from "./names.ts";

/** More than this would push the next blocking item off a phone's screen. */
const isLong = (detail: string): boolean => detail.length > 500 || detail.split("\n").length > 8;

const Detail = ({ id, text, isActive }: { id: string; text: string; isActive: boolean }) =>
  isActive || !isLong(text) ? (
    <Prose text={text} />
  ) : (
    <div class="folded">
      <Prose text={text} />
      <button type="button" class="quiet" onClick={() => select(id)}>
        Read all
      </button>
    </div>
  );

const Content = ({ item, isActive }: { item: Item; isActive: boolean }) => (
  <>
    {item.detail && <Detail id={item.id} text={item.detail} isActive={isActive} />}
    {item.command && <Copyable text={printable(item.command)} what="the command" />}
    {item.link && (
      <p class="link">
        <Icon name="link" />
        <WebLink href={oneLine(item.link)} />
      </p>
    )}
    {item.kind === "secret" && isOpen(item) && (
      <p class="aside">
        <Icon name="lock" />
        <span>
          Secrets never pass through this page. {item.envVar ? `${secretTaskOf(item)}. ${UNSEEN_HINT}` : SECRET_BY_HAND}
        </span>
      </p>
    )}
    {item.envVar && isOpen(item) && <Copyable text={secretCommandOf(item)} what="the command" />}
  </>
);

const Ending = ({ item }: { item: Item }) => (
  <span class="ending">
    <Icon name={item.status === "dropped" ? "drop" : "done"} />
    <Facts of={[answerOf(item) && <b key="answer">{answerOf(item)}</b>, endingOf(item), deliveryOf(item)]} />
  </span>
);

/** One line, however narrow. The branch comes first: with several agents at work, it tells them apart best. */
function Origin({ project, item }: Entry) {
  const origin = originOf(item);
  const age = isSnoozed(item, now.value)
    ? snoozeLeftOf(item.snoozedUntil, now.value)
    : ageOf(item.closedAt ?? item.createdAt, now.value);
  return (
    <span class="meta" title={provenanceOf(item, now.value).join(" · ")}>
      <span class="kind">{KIND_LABELS[item.kind]}</span>
      <Facts
        of={[
          <b key="project">{subjectOnPage({ project, item })}</b>,
          origin,
          origin !== item.source && oneLine(item.source),
        ]}
      />
      <span class="age">{age}</span>
      <Icon name="fold" />
    </span>
  );
}

interface Props extends Entry {
  isSelected: boolean;
  isHistory?: boolean;
}

/** A blocking item is shown whole, ready for one tap. The others are a line each until they are selected. */
export function Card({ project, item, isSelected, isHistory }: Props) {
  const entry = { project, item };
  const element = useRef<HTMLElement>(null);
  const hasDraft = draftedIds.value.has(item.id);
  const isActive = isSelected || hasDraft;
  const isWhole = isActive || (item.blocking && !isHistory);
  const offers = isWhole && isPerson.value ? offersAt(item, now.value) : [];
  // Under a question, a large Done reads as a yes, and it is none. So the reply box leads, and Done joins the rest.
  const isQuestion = item.kind === "decision" && !item.options;
  const needsWords = isQuestion && isOpen(item);
  const choices = isHistory || isQuestion ? [] : offers.filter(({ verb }) => verb === "choose" || verb === "done");
  const others = offers.filter((offer) => !choices.includes(offer));
  const isJustTicked = !isOpen(item) && choices.length > 0 && !hasDraft;

  useLayoutEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);

  const classes = {
    card: true,
    blocking: item.blocking && !isHistory,
    selected: isSelected,
    closed: !isOpen(item) && !isHistory,
  };
  return (
    <article
      ref={element}
      class={Object.entries(classes)
        .flatMap(([name, isOn]) => (isOn ? name : []))
        .join(" ")}
      aria-busy={busyIds.value.includes(item.id)}
    >
      <h3>
        <button
          type="button"
          class="head"
          aria-expanded={isSelected}
          onClick={() => select(isSelected ? undefined : item.id)}
        >
          <Origin project={project} item={item} />
          <span class="title" dir="auto">
            {oneLine(item.title)}
          </span>
          {!isOpen(item) && !isJustTicked && <Ending item={item} />}
        </button>
      </h3>
      {isWhole && (
        <div class="body">
          <Content item={item} isActive={isActive} />
          {choices.length > 0 && <Choices entry={entry} offers={choices} />}
          {(isActive || needsWords) && (hasDraft || !isHistory) && offers.some(({ verb }) => verb === "reply") && (
            <Reply entry={entry} />
          )}
          {isActive && offers.length > 0 && <More entry={entry} offers={others} />}
        </div>
      )}
    </article>
  );
}
