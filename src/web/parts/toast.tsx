import { signal } from "@preact/signals";
import { messageOf } from "../../inbox/error.ts";
import { RECEIPT_MS } from "../../inbox/view/view.ts";
import { Icon } from "./icon.tsx";

interface Toast {
  text: string;
  isFault?: boolean;
  undo?(): void;
}

const toast = signal<Toast | undefined>(undefined);

export function tell(next: Toast | undefined): void {
  toast.value = next;
  if (!next || next.isFault) return;
  setTimeout(
    () => {
      if (toast.value === next) toast.value = undefined;
    },
    next.undo ? RECEIPT_MS : RECEIPT_MS / 3,
  );
}

/** A fault stays until it is dismissed or the next thing happens. */
export const tellFault = (error: unknown): void => tell({ text: messageOf(error), isFault: true });

export function Toasts() {
  const shown = toast.value;
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={shown.isFault ? "toast fault" : "toast"}>
          <span>{shown.text}</span>
          {shown.undo && (
            <button type="button" onClick={shown.undo}>
              Undo
            </button>
          )}
          {shown.isFault && (
            <button type="button" aria-label="Dismiss" onClick={() => tell(undefined)}>
              <Icon name="drop" />
            </button>
          )}
        </div>
      )}
    </div>
  );
}
