import { spawn } from "node:child_process";
import { ignoreError } from "../inbox/debug.ts";
import { SECOND } from "../inbox/limits.ts";

/** Copies text to the person's clipboard from a terminal. */

/** The programs that own this machine's clipboard. Over SSH that is not the one in front of the person. */
function localPrograms({ SSH_CONNECTION, SSH_TTY, WAYLAND_DISPLAY, DISPLAY } = process.env): string[][] {
  if (SSH_CONNECTION || SSH_TTY) return [];
  if (process.platform === "darwin") return [["pbcopy"]];
  const x11 = [
    ["xclip", "-selection", "clipboard"],
    ["xsel", "--clipboard", "--input"],
  ];
  return [...(WAYLAND_DISPLAY ? [["wl-copy"]] : []), ...(DISPLAY ? x11 : [])];
}

/** Runs a program with `text` as its input. True if it succeeds. */
function pipeTo([program = "", ...args]: string[], text: string): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { stdio: ["pipe", "ignore", "ignore"], timeout: 2 * SECOND });
    // A program that is not installed is an expected answer: the caller tries the next.
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    child.stdin.on("error", ignoreError("write to a clipboard program")).end(text);
  });
}

/** Copies by every way available. True if one is known to have worked: a terminal never confirms OSC 52. */
export async function copy(text: string): Promise<boolean> {
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  // By default tmux ignores that sequence from a program, but sends it on for a buffer of its own.
  const isInTmux = process.env.TMUX !== undefined && (await pipeTo(["tmux", "load-buffer", "-w", "-"], text));
  for (const program of localPrograms()) if (await pipeTo(program, text)) return true;
  return isInTmux;
}
