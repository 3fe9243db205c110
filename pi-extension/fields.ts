import { CURSOR_MARKER, decodeKittyPrintable, Input, matchesKey } from "@earendil-works/pi-tui";
import { PLAIN_SLASH } from "../commands/dialect.ts";
import { add } from "../commands/verbs.ts";
import type { Item } from "../src/inbox/item.ts";
import { type Caller, dispatch } from "../src/inbox/store.ts";
import { oneLine, plural } from "../src/inbox/text.ts";
import { replyHintOf } from "../src/inbox/view/facts.ts";
import { receiptOf } from "../src/inbox/view/receipts.ts";
import { inspectSecret, storeSecret } from "../src/local/secret.ts";

/** Something that the picker asks the person to type. The picker handles Enter and Esc. */
export interface Field {
  label: string;
  handleInput(data: string): void;
  render(columns: number): string[];
  /** Resolves with what to tell the person, or with the field that comes next. */
  submit(caller: Caller): Promise<string | Field>;
}

const PASTE = { start: "\x1b[200~", end: "\x1b[201~" };

/** pi hands over a paste whole, between its markers. */
const pastedIn = (data: string): string | undefined =>
  data.startsWith(PASTE.start) ? data.slice(PASTE.start.length, -PASTE.end.length).replace(/\r\n?/g, "\n") : undefined;

function textField(label: string, send: (caller: Caller, words: string) => Promise<string | Field>): Field {
  const input = new Input();
  input.focused = true;
  return {
    label,
    // pi's field drops a paste's line breaks, which would run its words together.
    handleInput: (data) => input.handleInput(pastedIn(data) ? data.replace(/[\r\n]+/g, " ") : data),
    render: (columns) => input.render(columns),
    submit: async (caller) => (input.getValue().trim() === "" ? "" : send(caller, input.getValue())),
  };
}

export const addField = (onAdded: (caller: Caller, item: Item | undefined) => Promise<void>): Field =>
  textField("Add an item of your own", async (caller, title) => {
    const { text, items } = await add(caller, { title }, PLAIN_SLASH);
    await onAdded(caller, items?.[0]);
    return text;
  });

const answerField = (item: Item): Field =>
  textField(`Reply to ${item.n}: ${replyHintOf(item)}`, async (caller, words) => {
    const { items } = await dispatch(caller, { type: "close", numbers: [item.n], status: "done", words });
    return receiptOf(items[0] ?? item);
  });

/** The value stays in this closure. pi's own field would draw it, and would join the lines of a pasted key. */
function maskedField(item: Item, target: string, overwrite: boolean): Field {
  let value = "";
  return {
    label: `Type or paste ${target}. The agent hears only that it is set.`,
    handleInput(data) {
      if (matchesKey(data, "backspace")) value = [...value].slice(0, -1).join("");
      else if (matchesKey(data, "ctrl+u")) value = "";
      else value += pastedIn(data) ?? decodeKittyPrintable(data) ?? (/\p{Cc}/u.test(data) ? "" : data);
    },
    render() {
      const lines = value.trimEnd().split("\n").length;
      return [
        `> ${"•".repeat(Math.min([...value].length, 24))}${CURSOR_MARKER}\x1b[7m \x1b[27m${lines > 1 ? plural(lines, "line") : ""}`,
      ];
    },
    async submit(caller) {
      await storeSecret(caller, item, value.replace(/\n$/, ""), { overwrite });
      return `Set ${target}.`;
    },
  };
}

/** The field that answers an item. For a secret, it first checks that the value has a safe place to go. */
export async function fieldFor(caller: Caller, item: Item): Promise<Field> {
  if (item.kind !== "secret" && !item.envVar) return answerField(item);
  const { path, variable, isSet } = await inspectSecret(caller, item);
  const target = `${variable} in ${oneLine(path)}`;
  if (!isSet) return maskedField(item, target, false);

  // No text field: someone who pastes the secret a step early must not see it drawn.
  let isYes = false;
  return {
    label: `${target} already has a value. Replace it? (y/n)`,
    handleInput(data) {
      isYes = /^y$/i.test(decodeKittyPrintable(data) ?? data) || (isYes && /^[es]$/i.test(data));
    },
    render: () => [`> ${isYes ? "yes" : "no"}`],
    submit: async () => (isYes ? maskedField(item, target, true) : "Left as it is."),
  };
}
