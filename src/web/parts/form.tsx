import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../inbox/error.ts";
import { useFormDraft } from "./form-draft.ts";
import { Fault } from "./states.tsx";

interface Props {
  submit: string;
  onSubmit(fields: Record<string, string>): Promise<unknown>;
  children?: ComponentChildren;
}

/** A form that submits once at a time. A refusal is shown beside what was typed, which stays. */
export function Form({ submit, onSubmit, children }: Props) {
  const [fault, setFault] = useState("");
  const [isBusy, setBusy] = useState(false);
  const element = useRef<HTMLFormElement>(null);
  const saveDraft = useFormDraft(element);

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const form = event.currentTarget as HTMLFormElement;
    setBusy(true);
    setFault("");
    await onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>).then(
      () => {
        form.reset();
        saveDraft(form);
      },
      (error) => setFault(messageOf(error)),
    );
    setBusy(false);
  }

  return (
    <form ref={element} class="form" onSubmit={send} onInput={(event) => saveDraft(event.currentTarget)}>
      {children}
      {fault && <Fault text={fault} />}
      <button type="submit" class="primary" aria-busy={isBusy}>
        {submit}
      </button>
    </form>
  );
}
