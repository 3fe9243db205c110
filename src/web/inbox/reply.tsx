import type { Target } from "../../inbox/interaction/actions.ts";
import { writtenForNotice } from "../../inbox/interaction/drafts.ts";
import { isOpen } from "../../inbox/item.ts";
import { replyHintOf } from "../../inbox/view/facts.ts";
import { areLettersShown, sendReply } from "./commands.tsx";
import { draftsById } from "./drafts.ts";
import { WordsBox } from "./words-box.tsx";

/** The box for an answer to an item in words. */
export function Reply({ target }: { target: Target }) {
  const { item } = target;
  const writtenFor = draftsById.value[item.id]?.writtenFor;
  return (
    <WordsBox
      rowId={item.id}
      label={`Reply to ${item.n}`}
      placeholder={replyHintOf(areLettersShown() ? item : { ...item, options: undefined })}
      canSend={isOpen(item)}
      send={() => sendReply(target)}
    >
      {writtenFor !== undefined && (
        <p class="written-for" role="alert">
          {writtenForNotice(item, writtenFor)}
        </p>
      )}
    </WordsBox>
  );
}
