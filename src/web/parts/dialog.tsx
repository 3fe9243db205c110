import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { Toasts, tell } from "./toast.tsx";

const shown = signal<{ title: string; content: ComponentChildren } | undefined>(undefined);

export function openDialog(title: string, content: ComponentChildren): void {
  tell(undefined);
  shown.value = { title, content };
}

export function closeDialog(): void {
  shown.value = undefined;
}

// Going back leaves the view that the dialog belongs to.
addEventListener("hashchange", closeDialog);

/** Close is out of a thumb's reach, so a tap above the sheet does the same, unless that would lose typed words. */
function closeIfOutside({ target, currentTarget, clientY }: MouseEvent): void {
  const sheet = currentTarget as HTMLElement;
  const hasWords = [...sheet.querySelectorAll<HTMLInputElement>("input:not([type]), textarea")].some(
    ({ value }) => value,
  );
  if (target === sheet && clientY < sheet.getBoundingClientRect().top && !hasWords) closeDialog();
}

export const isDialogOpen = (): boolean => shown.value !== undefined;

/** The one dialog: a sheet on a phone. The browser keeps the focus inside it, and gives it back. */
export function Dialog() {
  const element = useRef<HTMLDialogElement>(null);
  const { value } = shown;
  useLayoutEffect(() => (value ? element.current?.showModal() : element.current?.close()), [value]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc closes it too
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={closeDialog} onClick={closeIfOutside}>
      {value && (
        <>
          <header>
            <h2 id="dialog-title">{value.title}</h2>
            <button type="button" class="quiet square" aria-label="Close" onClick={closeDialog}>
              <Icon name="drop" />
            </button>
          </header>
          {value.content}
          <Toasts />
        </>
      )}
    </dialog>
  );
}
