import { spawn } from "node:child_process";
import { SECOND } from "../inbox/limits.ts";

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

function feed([program = "", ...args]: string[], text: string): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { stdio: ["pipe", "ignore", "ignore"], timeout: 2 * SECOND });
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    child.stdin.on("error", () => undefined).end(text);
  });
}

/** Offers the text to every clipboard in reach. True if one is known to have it: a terminal never says. */
export async function copy(text: string): Promise<boolean> {
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  // By default tmux ignores that sequence from a program, but sends it on for a buffer of its own.
  const isInTmux = process.env.TMUX !== undefined && (await feed(["tmux", "load-buffer", "-w", "-"], text));
  for (const program of localPrograms()) if (await feed(program, text)) return true;
  return isInTmux;
}
