import { signal } from "@preact/signals";
import { messageOf } from "../../inbox/error.ts";
import { RECEIPT_MS } from "../../inbox/view/view.ts";
import { Icon } from "./icon.tsx";

interface Toast {
  text: string;
  isFault?: boolean;
  /** Its buttons, by label. */
  offers?: Record<string, () => unknown>;
  forMs?: number;
}

const toast = signal<Toast | undefined>(undefined);

export function tell(next: Toast | undefined): void {
  toast.value = next;
  if (!next || next.isFault) return;
  setTimeout(
    () => {
      if (toast.value === next) toast.value = undefined;
    },
    next.forMs ?? (next.offers ? RECEIPT_MS : RECEIPT_MS / 3),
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
          {Object.entries(shown.offers ?? {}).map(([label, take]) => (
            <button key={label} type="button" onClick={take}>
              {label}
            </button>
          ))}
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
