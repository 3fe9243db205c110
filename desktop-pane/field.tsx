import type { ElementTable, EngineInterface, RenderElement } from "claude-code";
import { asPerson } from "../hooks/press.ts";
import type { Caller } from "../src/inbox/store.ts";
import { PANE, pane } from "./open.ts";

/** The button that holds the focus between fields. Enter on it is harmless. */
export const RESTING_KEY = "Add";

export function report($: EngineInterface, text: string | undefined, isRefusal = true): void {
  pane.status = text === undefined ? undefined : { text, isRefusal };
  $.ui.invalidate("ui.render");
}

export interface Field {
  key: string;
  label: string;
  placeholder: string;
  send(caller: Caller, text: string): Promise<unknown>;
}

/** A line to type in. What is typed stays until it has been taken. */
export function drawField(
  $: EngineInterface,
  { Input }: ElementTable,
  { key, label, placeholder, send }: Field,
): RenderElement {
  async function submit(text: string): Promise<void> {
    if (text.trim() === "") return;
    pane.drafts.set(key, text);
    const refusal = await asPerson($, (caller) => send(caller, text));
    if (!refusal) pane.drafts.delete(key);
    report($, refusal);
    // Otherwise the next item's field would inherit the keyboard, and the next hotkey would be typed into it.
    if (!refusal) await $.ui.focus({ requestId: PANE, key: RESTING_KEY }).catch(() => undefined);
  }
  return (
    <Input
      key={key}
      label={label}
      placeholder={placeholder}
      submitLabel="send"
      value={pane.drafts.get(key) ?? ""}
      onInput={(text) => void pane.drafts.set(key, text)}
      onSubmit={(text) => void submit(text)}
    />
  );
}
