import { stripVTControlCharacters } from "node:util";
import { vi } from "vitest";
import { applyToConversation } from "../../../src/inbox/conversations/apply.ts";
import { conversationAsOf } from "../../../src/inbox/conversations/liveness.ts";
import { isDecided, promptFor } from "../../../src/inbox/conversations/prompt.ts";
import { nextQuestionOf, withNextAnswer } from "../../../src/inbox/view/prompts.ts";
import { openInbox } from "../../../src/tui/open.ts";
import { answering } from "../../fixtures/conversations.ts";
import { openMemoryInbox, PERSON, SHOP } from "../../fixtures/memory-inbox.ts";

const terminal = vi.hoisted(() => ({ listener: undefined, show: (_lines) => {} }));
vi.mock("../../../src/tui/terminal.ts", () => ({
  takeTerminal(listener) {
    terminal.listener = listener;
    return { show: (lines) => terminal.show(lines), close() {} };
  },
}));

const IDENTITY = { host: "pi", hostId: "one", project: SHOP, process: { pid: 1 } };
const KEYS = { answer: ["p", "p", "n", "a", "b"], read: [" ", " ", "pagedown", "return", "escape"], move: ["j", "k"] };

/** Each line of a prompt names it, so that a frame tells which prompt it showed, and which of its lines. */
const linesOf = (serial, count) => Array.from({ length: count }, (_, line) => `<${serial}:${line}>`);

function requestOf(serial, index) {
  const title = `[${serial}]`;
  if (index % 3 > 0) {
    const text = linesOf(serial, [1, 1, 12, 30][index % 4]).join("\n");
    return { kind: "permission", tool: "Bash", format: "command", title, text };
  }
  const questions = linesOf(serial, 2).map((text) => ({ text, options: [{ label: "Yes" }, { label: "No" }] }));
  return { kind: "question", tool: "Ask", format: "text", title, text: linesOf(serial, 2).join("\n"), questions };
}

/**
 * The real terminal inbox, with no terminal, over the real reducer behind a store that is as slow as the test says. The
 * person lags behind the screen. `landed` holds each answer and undo that was stored, with what the person had seen.
 */
export async function simulatePrompts() {
  const items = openMemoryInbox();
  const [frames, landed, drawnLines] = [[], [], new Set()];
  let [record, delayMs, serial, onChange] = [undefined, 0, 0, () => {}];
  let isHidden = false;
  /** The press that the inbox is handling, and the prompt that the latest answer was for. */
  let press;
  let latestId;

  const current = () => record && conversationAsOf(record, () => true, Date.now());
  const wait = () => delayMs && new Promise((resolve) => setTimeout(resolve, delayMs));
  function write(action, role = "agent") {
    record = applyToConversation(record, current(), action, { role }, Date.now());
    onChange();
  }
  const conversations = {
    list: async () => (record && !isHidden ? [current()] : []),
    watch: async (listener) => {
      onChange = listener;
      return async () => {};
    },
    async dispatch(_, action) {
      const prompt = record.prompts.find(({ id }) => id === action.promptId);
      const entry = { action, prompt, seen: press.seen, drawnLines: new Set(drawnLines), meantId: latestId };
      latestId = action.type === "answer" ? action.promptId : undefined;
      await wait();
      write(action, "person");
      landed.push(entry);
      await wait();
    },
  };

  terminal.show = (lines) => {
    const text = stripVTControlCharacters(lines.join("\n"));
    for (const [line] of text.matchAll(/<\d+:\d+>/g)) drawnLines.add(line);
    frames.push({ at: Date.now(), text, isOwn: press?.isOwnMove });
    if (press) press.isOwnMove = false;
  };
  const settle = async () => {
    for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  };
  const store = { ...items.store, watch: async () => async () => {} };
  const inbox = await openInbox({ store, project: SHOP, actor: PERSON }, { conversations, isSilent: true });
  await settle();

  /** The person knows at once where their own move or undo went. */
  function pressKey(name, lagMs) {
    const seen = frames.findLast(({ at, isOwn }) => isOwn || at <= Date.now() - lagMs) ?? frames[0];
    let reads = 0;
    const key = {
      // The inbox reads a key's name once when it arrives, and again when its turn comes.
      get name() {
        if (++reads === 2) press = { seen: seen.text, isOwnMove: ["j", "k", "pagedown", "u"].includes(name) };
        return name;
      },
    };
    terminal.listener.onKeys([key]);
  }

  const pick = (list = [], index) => list[index % Math.max(1, list.length)];
  const events = {
    ...Object.fromEntries(
      Object.entries(KEYS).map(([name, keys]) => [name, ({ index, ms }) => pressKey(pick(keys, index), ms)]),
    ),
    undo: ({ ms }) => pressKey("u", ms),
    arrive({ index }) {
      if (record?.prompts.length >= 5) return;
      write({ type: "open-prompt", identity: IDENTITY, prompt: promptFor(requestOf(++serial, index), Date.now()) });
    },
    closeInHost({ index }) {
      const prompt = record?.prompts.find(isDecided) ?? pick(record?.prompts, index);
      if (prompt) write({ type: "close-prompt", promptId: prompt.id, result: "closed" });
    },
    answerElsewhere({ index }) {
      const prompt = pick(record?.prompts, index);
      if (prompt && !isDecided(prompt) && nextQuestionOf(prompt)) {
        write(answering(prompt, withNextAnswer(prompt, { picked: [0] })), "person");
      }
    },
    /** The record drops out of the list for a moment, as when a connection does. */
    dropOut() {
      isHidden = true;
      onChange();
    },
    slowDown({ index }) {
      delayMs = index % 2 ? 400 : 0;
    },
    resize({ index }) {
      Object.assign(process.stdout, { columns: pick([50, 80, 130], index), rows: pick([14, 24], index) });
      terminal.listener.onRepaintNeeded();
    },
  };

  async function pass(ms) {
    await settle();
    await vi.advanceTimersByTimeAsync(ms);
    if (isHidden) onChange();
    isHidden = false;
    await settle();
  }
  return { events, pass, landed, close: inbox.close };
}
