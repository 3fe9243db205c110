/** The text in a card's body. */

import type { Item } from "../../inbox/item.ts";
import { SECRET_BY_HAND, secretCommandOf } from "../../inbox/rules/secret-advice.ts";
import { oneLine, printable } from "../../inbox/text.ts";
import { MASKED_ENTRY_HINT, secretTaskOf } from "../../inbox/view/facts.ts";
import { Copyable } from "../parts/copy.tsx";
import { Icon } from "../parts/icon.tsx";
import { Prose, WebLink } from "../parts/prose.tsx";
import { delayNoticeOf } from "./asker.ts";
import { unfold } from "./selection.ts";

/** Whether a detail is cut short until its card is opened. Whole, it would push the next card off a phone's screen. */
const isLong = (detail: string): boolean => detail.length > 500 || detail.split("\n").length > 8;

const Detail = ({ id, text, isOpened }: { id: string; text: string; isOpened: boolean }) =>
  isOpened || !isLong(text) ? (
    <Prose text={text} />
  ) : (
    <div class="folded">
      <Prose text={text} />
      <button type="button" class="quiet" onClick={() => unfold(id)}>
        Read all
      </button>
    </div>
  );

/** Says that the asker cannot hear an answer now. */
function DelayNotice({ item }: { item: Item }) {
  const notice = delayNoticeOf(item);
  return notice ? (
    <p class="aside">
      <Icon name="snooze" />
      <span>{notice}</span>
    </p>
  ) : null;
}

/** What the agent wrote beyond the title: its detail, command and link, and for a secret the way to set it. */
export const Content = ({ item, isOpened, isHistory }: { item: Item; isOpened: boolean; isHistory: boolean }) => (
  <>
    {item.detail && <Detail id={item.id} text={item.detail} isOpened={isOpened} />}
    {item.command && <Copyable text={printable(item.command)} what="the command" />}
    {item.link && (
      <p class="link">
        <Icon name="link" />
        <WebLink href={oneLine(item.link)} />
      </p>
    )}
    {item.kind === "secret" && !isHistory && (
      <p class="aside">
        <Icon name="lock" />
        <span>
          Secrets never pass through this page.{" "}
          {item.envVar ? `${secretTaskOf(item)}. ${MASKED_ENTRY_HINT}` : SECRET_BY_HAND}
        </span>
      </p>
    )}
    {item.envVar && !isHistory && <Copyable text={secretCommandOf(item)} what="the command" />}
    {isOpened && !isHistory && <DelayNotice item={item} />}
  </>
);
