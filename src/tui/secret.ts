import { oneLine } from "../inbox/text.ts";
import { inspectSecret, SECRET_LENGTH, storeSecret } from "../local/secret.ts";
import type { Entry } from "./board.ts";
import { headLines, spaced } from "./card.ts";
import { callerAt, type Desk, moveOn, openDialog, stillOpen } from "./desk.ts";
import { openForm } from "./forms.ts";
import { legendLines, wordLines } from "./layout.ts";

const REPLACE = [
  { key: "y", label: "Replace it" },
  { key: "Esc", label: "Keep it" },
];

/** Shows where the value will go, asks before replacing one, and takes it unseen. */
export async function openSecret(desk: Desk, entry: Entry): Promise<void> {
  const { path, variable, isSet } = await inspectSecret(entry, await stillOpen(desk, entry));
  const body = (columns: number): string[] =>
    spaced(
      headLines(entry, columns),
      [...wordLines(oneLine(variable), columns, "code"), ...wordLines(`in ${oneLine(path)}`, columns)],
      wordLines("The value goes into that file only. The agent hears that it is set.", columns, "quiet"),
    );

  const askForValue = (): void =>
    openForm(desk, {
      label: "The value (hidden)",
      verb: "Save",
      isMasked: true,
      limit: SECRET_LENGTH,
      body,
      async submit(typed) {
        // A copied line often brings its line break along.
        const value = typed.replace(/\n$/, "");
        await storeSecret(callerAt(desk, entry), await stillOpen(desk, entry), value, { overwrite: isSet });
        await moveOn(desk, entry);
      },
    });

  if (!isSet) return askForValue();
  openDialog(desk, {
    panel: (columns) => ({
      body: body(columns),
      foot: [...wordLines("It already has a value there.", columns, "urgent"), ...legendLines(REPLACE, columns)],
    }),
    take({ name }) {
      if (name === "y") askForValue();
      else if (name === "escape" || name === "n") openDialog(desk, undefined);
    },
  });
}
