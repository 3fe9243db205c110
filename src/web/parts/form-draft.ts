/** Keeps what was typed into a dialog's form until it is submitted, so that Back, Close or a reload loses nothing. */

import { createContext, type RefObject } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { isPaired } from "../session.ts";
import { storedTexts, storeText } from "./stored-text.ts";

/** The name that a form's draft is kept under. A form with none, such as the one that takes a token, keeps nothing. */
export const FormDraftName = createContext<string | undefined>(undefined);

/** Each form's fields as a JSON object, by name. */
const formDrafts = new Map<string, string>();

export const hasTypedText = (parent: Element): boolean =>
  [...parent.querySelectorAll<HTMLInputElement>("input:not([type]), textarea")].some(({ value }) => value);

function fill(form: HTMLFormElement, values: Record<string, string>): void {
  for (const field of form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")) {
    const value = values[field.name];
    if (field instanceof HTMLSelectElement) {
      if ([...field.options].some((option) => option.value === value)) field.value = value ?? "";
    } else if (field.type === "checkbox") field.checked = value !== undefined;
    else field.value = value ?? "";
  }
}

/** Fills the form from its draft when it appears, and returns the function that saves its fields as the draft. */
export function useFormDraft(element: RefObject<HTMLFormElement | null>): (form: HTMLFormElement) => void {
  const name = useContext(FormDraftName);
  useLayoutEffect(() => {
    if (name === undefined || !element.current) return;
    const draft = formDrafts.get(name) ?? (isPaired() && storedTexts("form").get(name));
    if (draft) fill(element.current, JSON.parse(draft));
  }, [name]);

  return (form) => {
    if (name === undefined) return;
    const values = Object.fromEntries(new FormData(form));
    const draft = hasTypedText(form) ? JSON.stringify(values) : "";
    formDrafts.set(name, draft);
    storeText("form", name, draft, Object.values(values).join("\n"));
  };
}
