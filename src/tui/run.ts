import { spawn } from "node:child_process";
import { once } from "node:events";
import { InboxError } from "../inbox/error.ts";
import { dispatch } from "../inbox/store.ts";
import { oneLine, printable } from "../inbox/text.ts";
import { requireCheckout } from "../local/checkout.ts";
import { headLines, spaced } from "./card.ts";
import { openConfirmation } from "./confirmation.ts";
import { reportStored, requireStillOpen } from "./item-actions.ts";
import { commandLines, wordLines } from "./layout.ts";
import { styled } from "./paint.ts";
import type { ItemRow } from "./row.ts";
import { callerAt, type TuiState } from "./state.ts";

/** The `!` key: shows an item's command, runs it after a confirmation, and answers with its exit code. */

/** The person's shell if it is bash or zsh, or else the system's, because agents write their commands for bash. */
const shell = (): string | true => (/\/(?:ba|z)sh$/.test(process.env.SHELL ?? "") && process.env.SHELL) || true;

/** Runs the command. Resolves with its exit code, or with none if the command was interrupted. */
async function execute(command: string, cwd: string): Promise<number | undefined> {
  const child = spawn(command, { cwd, shell: shell(), stdio: "inherit" });
  let isInterrupted = false;
  const interrupted = (): void => {
    isInterrupted = true;
  };
  const end = (): void => void child.kill();
  process.on("SIGINT", interrupted).on("exit", end);
  try {
    const [code] = await once(child, "exit");
    return isInterrupted ? undefined : (code ?? undefined);
  } finally {
    process.off("SIGINT", interrupted).off("exit", end);
  }
}

async function run(tui: TuiState, row: ItemRow, command: string, folder: string): Promise<void> {
  await requireStillOpen(tui, row);
  await tui.terminal.handOver(async () => {
    process.stdout.write(`\n${styled("quiet", oneLine(folder))}\n${styled("code", `$ ${command}`)}\n`);
    const code = await execute(command, folder);
    if (code === undefined) return "It was interrupted, so the item stays open.";
    const words = `Ran the command. Exit code ${code}.`;
    const { n, id } = row.item;
    // Not through `perform`, whose undo would turn these words into the person's draft.
    return dispatch(callerAt(tui, row), { type: "close", numbers: [n], expected: { id }, status: "done", words })
      .then(() => reportStored(tui, row))
      .then(
        () => `Exit code ${code}. That is your answer; the output stays here.`,
        (error) => `Exit code ${code}, but it could not be recorded. ${oneLine(error.message)}`,
      );
  });
}

/** Shows the whole command and asks. It cannot be run until its last line has been on the screen. */
export function openRun(tui: TuiState, row: ItemRow, command: string): void {
  const folder = row.item.checkout ?? row.project.path;
  if (printable(command) !== command) {
    throw new InboxError("invalid", "The command holds characters that cannot be shown, so it is not run from here.");
  }
  requireCheckout(folder, "Copy the command instead.");
  openConfirmation(tui, {
    label: "Run it",
    note: "The agent gets the exit code, never the output.",
    body: (columns) =>
      spaced(
        headLines(row, columns),
        wordLines(`Run this in ${oneLine(folder)}?`, columns),
        commandLines(command, columns),
      ),
    run: () => run(tui, row, command, folder),
  });
}
