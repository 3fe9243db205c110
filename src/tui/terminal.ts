import { once } from "node:events";
import { constants } from "node:os";
import { setTimeout } from "node:timers/promises";
import { SECOND } from "../inbox/limits.ts";
import { type Key, readKeys } from "./keyboard.ts";

/** Keep the title; the alternate screen; no cursor; no wrapping at the edge; marked pastes. And the way back. */
const ENTER = "\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l\x1b]2;\x07\x1b[23;0t";

/** How long unsaved work may hold up a signal or a suspension. */
const GRACE_MS = 2 * SECOND;

export interface Terminal {
  /** Writes the lines that differ from those on the screen. */
  show(lines: string[], title: string): void;
  /** Gives the ordinary screen and the keyboard to `work`, and then waits for a key so that its output can be read. */
  lend(work: () => Promise<string>): Promise<void>;
  suspend(): Promise<void>;
  close(): void;
}

export interface Listener {
  onKeys(keys: Key[]): void;
  /** The screen is blank, or has a new size. */
  onBlank(): void;
  /** The process is about to be suspended, or ended by a signal. */
  beforeStop(): Promise<unknown>;
}

/** Takes over the terminal, and gives it back as it was however the process ends. */
export function takeTerminal({ onKeys, onBlank, beforeStop }: Listener): Terminal {
  const { stdin, stdout } = process;
  let shown: { lines: string[]; title?: string } = { lines: [] };
  let isOurs = false;
  let isLent = false;
  /** The terminal may be gone, so nothing more is drawn. */
  let isEnding = false;

  const saved = () => Promise.race([beforeStop(), setTimeout(GRACE_MS, undefined, { ref: false })]);

  function blank(): void {
    shown = { lines: [] };
    onBlank();
  }

  function enter(): void {
    stdin.setRawMode(true).resume();
    stdout.write(ENTER);
    isOurs = true;
  }

  function leave(): void {
    if (isOurs) stdout.write(LEAVE);
    isOurs = false;
    stdin.setRawMode(false).pause();
  }

  function onSignal(signal: NodeJS.Signals): void {
    // The keyboard's signals are meant for the program that has the terminal.
    if (isLent && (signal === "SIGINT" || signal === "SIGQUIT")) return;
    isEnding = true;
    void saved().finally(() => process.exit(128 + constants.signals[signal]));
  }

  const signals = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, onSignal);
  process.on("exit", leave);
  stdout.on("resize", blank);
  stdin.on("end", () => onSignal("SIGHUP")).on("error", () => onSignal("SIGHUP"));
  readKeys(stdin, (keys) => isOurs && !isEnding && onKeys(keys));
  enter();

  return {
    show(lines, title) {
      if (!isOurs || isEnding) return;
      const changes = lines.map((line, row) => (line === shown.lines[row] ? "" : `\x1b[${row + 1}H\x1b[2K${line}`));
      const text = changes.join("") + (title === shown.title ? "" : `\x1b]2;${title}\x07`);
      // A terminal that knows synchronized output draws the frame at once.
      if (text) stdout.write(`\x1b[?2026h${text}\x1b[?2026l`);
      shown = { lines, title };
    },

    async lend(work) {
      leave();
      isLent = true;
      try {
        const outcome = await work();
        stdin.setRawMode(true).resume();
        stdout.write(`\n${outcome} Press any key to go back to the inbox.\n`);
        await once(stdin, "keypress");
        // Whatever came with that key goes nowhere either.
        await new Promise(setImmediate);
      } finally {
        isLent = false;
        enter();
        blank();
      }
    },

    async suspend() {
      if (process.platform === "win32") return;
      await saved();
      // Ctrl-C may have come meanwhile.
      if (!isOurs) return;
      leave();
      // The whole job stops, as it would without raw mode. The call returns when the shell continues it.
      process.kill(0, "SIGTSTP");
      enter();
      blank();
    },

    close() {
      leave();
      for (const signal of signals) process.off(signal, onSignal);
      process.off("exit", leave);
      stdout.off("resize", blank);
    },
  };
}
