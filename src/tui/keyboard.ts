import { createInterface, emitKeypressEvents, type Key as Keypress } from "node:readline";
import { PassThrough } from "node:stream";
import { shortcutOf } from "../inbox/interaction/shortcuts.ts";
import { type Key, pasteKeyOf } from "../inbox/interaction/text-field.ts";

/** Turns the terminal's input into keys and pastes. */

/** How long a lone Escape waits to see whether it starts a longer sequence. */
const ESCAPE_MS = 50;

function keyOf({ name = "", sequence = "", ctrl, meta, shift }: Keypress): Key {
  if (/^\P{Cc}+$/u.test(sequence)) return { name: sequence, text: sequence };
  if (name === "escape") return { name };
  return { name: `${ctrl ? "ctrl-" : ""}${meta ? "alt-" : ""}${shift ? "shift-" : ""}${name}` };
}

const isMoving = (characters: string[]): boolean =>
  new Set(characters).size === 1 && /^[jk]$/.test(shortcutOf(characters[0] ?? "").key);

/**
 * Turns one read from the terminal into keys. Not every terminal marks a paste, but nobody types several characters at once either:
 * a run of text is a paste, unless it is a key held down to move.
 */
function keysOf(presses: Keypress[]): Key[] {
  const text = presses.map(({ sequence = "" }) => (/^[\P{Cc}\t\r\n]+$/u.test(sequence) ? sequence : "")).join("");
  return [...text].length > 1 && !isMoving([...text]) ? [pasteKeyOf(text)] : presses.map(keyOf);
}

/** Calls `onKeys` with whatever arrives together. */
export function readKeys(input: NodeJS.ReadableStream, onKeys: (keys: Key[]) => void): void {
  let presses: Keypress[] = [];
  let pasted: string | undefined;

  function flush(): void {
    const keys = keysOf(presses);
    presses = [];
    if (keys.length > 0) onKeys(keys);
  }

  // Node takes the time-out only from a readline interface. This one has an empty input, so it reads no keys itself.
  emitKeypressEvents(input, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_MS }));
  input.on("keypress", (_, press: Keypress) => {
    if (pasted === undefined && press.name === "paste-start") {
      flush();
      pasted = "";
    } else if (pasted === undefined) {
      if (presses.push(press) === 1) queueMicrotask(flush);
    } else if (press.name === "paste-end") {
      onKeys([pasteKeyOf(pasted)]);
      pasted = undefined;
    } else pasted += press.sequence;
  });
}
