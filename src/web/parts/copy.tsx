/** Copies text to the clipboard. */

import { copyReceiptOf } from "../../inbox/view/receipts.ts";
import { Icon } from "./icon.tsx";
import { showErrorToast, showToast } from "./toast.tsx";

/** Copies with `execCommand`. Without HTTPS, as on a private network, a page has no `navigator.clipboard`. */
function copyByCommand(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("This browser would not copy. Select the text instead.");
}

export async function copy(text: string, what?: string): Promise<void> {
  try {
    await (navigator.clipboard ? navigator.clipboard.writeText(text) : copyByCommand(text));
    showToast({ text: copyReceiptOf(what) });
  } catch (error) {
    showErrorToast(error);
  }
}

interface Props {
  text: string;
  /** What it is, as in "the command". */
  what?: string;
  label?: string;
}

/** Text with a Copy button. It is shown whole, so that what is copied is what was seen. */
export const Copyable = ({ text, what, label = what ? `Copy ${what}` : "Copy" }: Props) => (
  <div class="copyable">
    <pre>{text}</pre>
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={() => copy(text, what)}>
      <Icon name="copy" />
    </button>
  </div>
);
