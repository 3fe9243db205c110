import { PLAIN } from "../../commands/dialect.ts";
import { parseDuration } from "../../commands/grammar.ts";
import { add } from "../../commands/verbs.ts";
import { isOpen } from "../inbox/item.ts";
import type { Action } from "../inbox/rules/action.ts";
import { replyHintOf } from "../inbox/view/facts.ts";
import { projectName } from "../inbox/view/names.ts";
import { type Entry, entryOf } from "./board.ts";
import { optionLines, outcomeLines, questionLines, spaced } from "./card.ts";
import { type Desk, type Dialog, handle, openDialog } from "./desk.ts";
import { EMPTY, edited, type Field, fieldLines, textOf } from "./field.ts";
import { legendLines, wordLines } from "./layout.ts";
import { tint } from "./paint.ts";

const FIELD_ROWS = 4;

interface Form {
  label: string;
  /** What Enter does, in a word. */
  verb: string;
  body(columns: number): string[];
  /** If it throws, the form stays open with its text. */
  submit(text: string): Promise<void>;
  /** Keeps the text under this name when the form is left. */
  draft?: string;
  isMasked?: boolean;
  /** In characters, if it is not that of an answer. */
  limit?: number;
}

const dots = (text: string): string => "•".repeat([...text].length);
const masked = ({ before, after }: Field): Field => ({ before: dots(before), after: dots(after) });

export function openForm(desk: Desk, { label, verb, body, submit, draft, isMasked, limit }: Form): void {
  let field = (draft && desk.drafts.get(draft)) || EMPTY;
  const hints = [
    { key: "Enter", label: verb },
    { key: "Esc", label: "Back" },
  ];
  const dialog: Dialog = {
    panel: (columns) => ({
      body: body(columns),
      foot: [
        ...wordLines(label, columns, "accent"),
        ...fieldLines(isMasked ? masked(field) : field, columns - 2, FIELD_ROWS).map(
          (line) => tint("accent", "┃ ") + line,
        ),
        ...legendLines(hints, columns),
      ],
    }),
    take(key) {
      if (key.name === "escape") return openDialog(desk, undefined);
      if (key.name === "return") return textOf(field).trim() === "" ? undefined : submit(textOf(field));
      field = edited(field, key, limit);
      if (draft) desk.drafts.set(draft, field);
    },
  };
  openDialog(desk, dialog);
}

/** A form under the question, which says so if the item is closed elsewhere while the person types. */
function openAnswer(desk: Desk, entry: Entry, form: Omit<Form, "body" | "submit">, actionOf: (text: string) => Action) {
  openForm(desk, {
    ...form,
    body(columns) {
      const { item } = desk.list.current(entry) ?? entry;
      const ending = !isOpen(item) && outcomeLines(item, columns);
      return spaced(ending, questionLines({ ...entry, item }, columns), optionLines(item, columns));
    },
    submit: (text) => handle(desk, entry, actionOf(text)),
  });
}

export function openReply(desk: Desk, entry: Entry): void {
  const { n } = entry.item;
  const label = `Reply: ${replyHintOf(entry.item)}`;
  const closing = (words: string): Action => ({ type: "close", numbers: [n], status: "done", words });
  openAnswer(desk, entry, { label, verb: "Send", draft: entry.id }, closing);
}

export function openDrop(desk: Desk, entry: Entry): void {
  const dropping = (words: string): Action => ({ type: "close", numbers: [entry.item.n], status: "dropped", words });
  openAnswer(desk, entry, { label: "Why not?", verb: "Drop" }, dropping);
}

export function openSnooze(desk: Desk, entry: Entry): void {
  const snoozing = (time: string): Action => ({ type: "snooze", numbers: [entry.item.n], forMs: parseDuration(time) });
  openAnswer(desk, entry, { label: "For how long? Such as 30m, 2h or 3d", verb: "Snooze" }, snoozing);
}

export function openAdd(desk: Desk): void {
  const { project } = desk.caller;
  openForm(desk, {
    label: "Its title",
    verb: "Add",
    body: (columns) => [
      ...wordLines(`A new item in ${projectName(project.path)}`, columns, "title"),
      ...wordLines(project.path, columns, "quiet"),
    ],
    async submit(title) {
      const { text, items: [item] = [] } = await add(desk.caller, { title }, PLAIN);
      await desk.refresh();
      openDialog(desk, undefined);
      if (item) desk.list.reveal(entryOf(project, item));
      desk.notice = { text, style: "good" };
    },
  });
}
