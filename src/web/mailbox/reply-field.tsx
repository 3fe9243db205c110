/** Draws the text field for a reply to a mailbox message. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  /** The message that a reply begun now would answer. */
  latestId: string;
  /** Draws the label, for the message that is being answered. */
  label(answeredId: string): ComponentChildren;
  /** Shown once a newer message has arrived. */
  notice: string;
}

/**
 * A reply's text field. The reply answers the message that was the latest when typing began, whatever arrives
 * meanwhile. The form gets the text as `body`, and that message's id as `answeredId`.
 */
export function ReplyField({ latestId, label, notice }: Props) {
  const [begunUnder, setBegunUnder] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const idField = useRef<HTMLInputElement>(null);
  const answeredId = begunUnder ?? latestId;
  const begin = () => setBegunUnder(answeredId);
  const release = () => setBegunUnder(undefined);

  useEffect(() => {
    // The form may have filled both fields from a draft.
    if (box.current?.value) setBegunUnder(idField.current?.value);
    const form = box.current?.form;
    form?.addEventListener("reset", release);
    return () => form?.removeEventListener("reset", release);
  }, []);

  return (
    <>
      <input ref={idField} type="hidden" name="answeredId" value={answeredId} />
      <label>
        {label(answeredId)}
        <textarea
          ref={box}
          name="body"
          rows={2}
          required
          onFocus={begin}
          onInput={begin}
          onBlur={({ currentTarget }) => currentTarget.value || release()}
        />
      </label>
      {answeredId !== latestId && (
        <div class="notice with-buttons" role="status">
          <p>{notice}</p>
          <button type="button" onClick={() => setBegunUnder(latestId)}>
            Answer the newest
          </button>
        </div>
      )}
    </>
  );
}
