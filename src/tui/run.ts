import { spawn } from "node:child_process";
import { once } from "node:events";
import { InboxError } from "../inbox/error.ts";
import { oneLine, printable } from "../inbox/text.ts";
import { requireCheckout } from "../local/checkout.ts";
import type { Entry } from "./board.ts";
import { headLines, spaced } from "./card.ts";
import { type Desk, handle, openDialog, stillOpen } from "./desk.ts";
import { commandLines, legendLines, wordLines } from "./layout.ts";
import { tint } from "./paint.ts";

const RUN = { key: "y", label: "Run it" };
const READ_ON = { key: "Space", label: "Read the rest first" };
const BACK = { key: "Esc", label: "Back" };

/** Agents write for bash, so a shell with another grammar gives way to the system's. */
const shell = (): string | true => (/\/(?:ba|z)sh$/.test(process.env.SHELL ?? "") && process.env.SHELL) || true;

/** The exit code, or none if the command was interrupted. */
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

async function run(desk: Desk, entry: Entry, command: string, folder: string): Promise<void> {
  await stillOpen(desk, entry);
  openDialog(desk, undefined);
  await desk.terminal.lend(async () => {
    process.stdout.write(`\n${tint("quiet", oneLine(folder))}\n${tint("code", `$ ${command}`)}\n`);
    const code = await execute(command, folder);
    if (code === undefined) return "It was interrupted, so the item stays open.";
    const words = `Ran the command. Exit code ${code}.`;
    return handle(desk, entry, { type: "close", numbers: [entry.item.n], status: "done", words }).then(
      () => `Exit code ${code}. That is your answer; the output stays here.`,
      (error) => `Exit code ${code}, but it could not be recorded. ${oneLine(error.message)}`,
    );
  });
}

/** Shows the whole command and asks. It cannot be run until its last line has been on the screen. */
export function openRun(desk: Desk, entry: Entry, command: string): void {
  const folder = entry.item.checkout ?? entry.project.path;
  if (printable(command) !== command) {
    throw new InboxError("invalid", "The command holds characters that cannot be shown, so it is not run from here.");
  }
  requireCheckout(folder, "Copy the command instead.");
  const isRead = (): boolean => desk.scroll.top >= desk.scroll.end;
  // Until the page has been drawn, nobody knows where it ends.
  desk.scroll.end = Infinity;
  openDialog(desk, {
    isPage: true,
    panel: (columns) => ({
      body: spaced(
        headLines(entry, columns),
        wordLines(`Run this in ${oneLine(folder)}?`, columns),
        commandLines(command, columns),
      ),
      foot: [
        ...wordLines("The agent gets the exit code, never the output.", columns, "quiet"),
        ...legendLines([isRead() ? RUN : READ_ON, BACK], columns),
      ],
    }),
    take({ name }) {
      if (name === RUN.key && isRead()) return run(desk, entry, command, folder);
      if (["escape", "n", "q"].includes(name)) openDialog(desk, undefined);
    },
  });
}
