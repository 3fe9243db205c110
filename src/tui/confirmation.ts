/** The page that shows what is about to happen, and asks for a `y`. */
import { legendLines, wordLines } from "./layout.ts";
import { hasReadAll, openDialog, type TuiState } from "./state.ts";

interface Confirmation {
  body(columns: number): string[];
  /** A line above the keys. */
  note: string;
  /** What `y` does, as in "Run it". */
  label: string;
  run(): Promise<void>;
}

const YES = "y";
const READ_ON = { key: "Space", label: "Read the rest first" };
const BACK = { key: "Esc", label: "Back" };

/** Opens the page. `y` does nothing until all of the body has been on the screen. */
export function openConfirmation(tui: TuiState, { body, note, label, run }: Confirmation): void {
  openDialog(tui, {
    isPage: true,
    panel: (columns) => ({
      body: body(columns),
      foot: [
        ...wordLines(note, columns, "quiet"),
        ...legendLines([hasReadAll(tui) ? { key: YES, label } : READ_ON, BACK], columns),
      ],
    }),
    take({ name }) {
      // A letter of another script may be any key, so only the Latin one confirms.
      const isConfirmed = name === YES && hasReadAll(tui);
      if (isConfirmed || ["escape", "n", "q"].includes(name)) openDialog(tui, undefined);
      return isConfirmed ? run() : undefined;
    },
  });
}
