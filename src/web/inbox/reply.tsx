import { useEffect } from "preact/hooks";
import type { Target } from "../../inbox/interaction/actions.ts";
import { writtenForNotice } from "../../inbox/interaction/drafts.ts";
import { isOpen } from "../../inbox/item.ts";
import { replyHintOf } from "../../inbox/view/facts.ts";
import { Icon } from "../parts/icon.tsx";
import { areLettersShown, sendReply } from "./commands.tsx";
import { drafts, draftsById, focusedReplyId } from "./drafts.ts";
import { replyBoxIdOf } from "./replacements.ts";
import { finishWith, unfold } from "./selection.ts";

const isTouchScreen = (): boolean => matchMedia("(pointer: coarse)").matches;

/** The box for an answer in words. Enter sends, except on a touch screen, which has no Shift+Enter for a new line. */
export function Reply({ target }: { target: Target }) {
  const { item } = target;
  const { text = "", writtenFor } = draftsById.value[item.id] ?? {};

  function releaseFocus(): void {
    if (focusedReplyId.peek() === item.id) focusedReplyId.value = undefined;
  }
  // Not every browser reports a blur when the box is removed.
  useEffect(() => releaseFocus, []);

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    if (event.key !== "Enter" || event.shiftKey || isTouchScreen()) return;
    event.preventDefault();
    if (event.repeat) return;
    unfold(item.id);
    // Words that were typed while the reply was on its way keep the selection here.
    if ((await sendReply(target)) && !drafts.get(item.id)) finishWith(item.id);
  }

  return (
    <div class="reply">
      <textarea
        id={replyBoxIdOf(item)}
        rows={1}
        dir="auto"
        aria-label={`Reply to ${item.n}`}
        placeholder={replyHintOf(areLettersShown() ? item : { ...item, options: undefined })}
        value={text}
        onInput={(event) => {
          drafts.type(item.id, event.currentTarget.value);
          unfold(item.id);
        }}
        onKeyDown={onKeyDown}
        onFocus={() => (focusedReplyId.value = item.id)}
        // A switch to another window blurs the box too, but the cursor is still in it when the person comes back.
        onBlur={({ currentTarget }) => document.activeElement !== currentTarget && releaseFocus()}
      />
      <button
        type="button"
        class="primary square"
        aria-label="Send"
        disabled={!text.trim() || !isOpen(item)}
        onClick={() => sendReply(target)}
      >
        <Icon name="send" />
      </button>
      {writtenFor !== undefined && (
        <p class="written-for" role="alert">
          {writtenForNotice(item, writtenFor)}
        </p>
      )}
    </div>
  );
}
