import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { Toasts } from "./toast.tsx";

const shown = signal<{ title: string; content: ComponentChildren } | undefined>(undefined);

export function openDialog(title: string, content: ComponentChildren): void {
  shown.value = { title, content };
}

export function closeDialog(): void {
  shown.value = undefined;
}

export const isDialogOpen = (): boolean => shown.value !== undefined;

/** The one dialog: a sheet on a phone. The browser keeps the focus inside it, and gives it back. */
export function Dialog() {
  const element = useRef<HTMLDialogElement>(null);
  const { value } = shown;
  useLayoutEffect(() => (value ? element.current?.showModal() : element.current?.close()), [value]);
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={closeDialog}>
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
