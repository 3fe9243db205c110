import { InboxError } from "../../../src/inbox/error.ts";
import { createBandClicks } from "../../../src/inbox/interaction/band-clicks.ts";
import { ProjectList } from "../../../src/inbox/interaction/project-list.ts";
import { emptyInbox, isOpen } from "../../../src/inbox/item.ts";
import { projectAt } from "../../../src/inbox/project.ts";
import { apply } from "../../../src/inbox/rules/apply.ts";
import { bandOf } from "../../../src/inbox/view/band.ts";
import { offersFor } from "../../../src/inbox/view/offers.ts";

const PROJECT = projectAt("/code/shop");
const PERSON = { role: "person" };
const AGENT = { role: "agent", host: "pi", conversation: "one" };

const settle = () => new Promise(setImmediate);

/**
 * The real reducer behind a store that is as slow as the test says, a screen that lags behind the store, and a person
 * who lags behind the screen. `landed` holds each of the person's actions that was stored, with what they meant by it.
 */
export function simulate() {
  let now = Date.UTC(2030, 0);
  let stored = emptyInbox(PROJECT.path);
  let known = stored;
  let delayMs = 0;
  let serial = 0;
  let warnedOn;
  /** The latest closing or snooze that was pressed, unless it has failed or something has been reopened since. */
  let latest;
  const timers = [];
  const frames = [];
  const landed = [];
  const undone = [];
  const failures = [];

  const wait = (ms) => new Promise((resolve) => timers.push({ at: now + ms, resolve }));
  const write = (action, actor) => {
    const change = apply(stored, action, actor, now);
    stored = change.inbox;
    return change;
  };
  const attempt = (work) =>
    (async () => work())()
      .catch((error) => error instanceof InboxError || failures.push(error))
      .then(draw);

  const store = {
    find: async (_, n) => wait(delayMs).then(() => stored.items.find((item) => item.n === n)),
    async dispatch(_, action, actor) {
      const each = delayMs;
      await wait(each);
      const before = stored.items.find((item) => item.n === action.numbers[0]);
      const change = write(action, actor);
      landed.push({ action, before, meantId: action.meantId });
      await wait(each);
      return change;
    },
  };
  const list = new ProjectList({
    caller: async () => ({ store, project: PROJECT, actor: PERSON }),
    onStored: (inbox) => {
      known = inbox;
    },
    isWatched: () => true,
    now: () => now,
  });
  const clicks = createBandClicks();
  list.open(known);

  function draw() {
    list.update(known);
    const band = bandOf(known, { columns: 100, maxRows: 6, now, opener: "open" });
    clicks.drawn(band, now);
    frames.push({ at: now, selected: list.selection.selected, band });
  }
  draw();

  /** The screen as the person last took it in. They know at once where their own move went. */
  const seen = (lagMs) => frames.findLast(({ at, isOwn }) => isOwn || at <= now - lagMs) ?? frames[0];
  function drawOwn() {
    draw();
    frames.at(-1).isOwn = true;
  }

  async function perform(item, action, meantId) {
    const [press, pressedAt] = [{ n: item.n }, now];
    if (!list.actions.isBusy(item.id)) latest = action.type === "reopen" ? undefined : press;
    try {
      await list.perform(item, { ...action, meantId });
      if (action.type === "reopen" && now - pressedAt <= 300) drawOwn();
    } catch (error) {
      if (latest === press) latest = undefined;
      throw error;
    }
  }

  const pick = (items, index) => items[index % Math.max(1, items.length)];
  const flag = (title, more) =>
    write({ type: "flag", id: `id-${++serial}`, request: { title, options: ["Yes", "No"], ...more } }, AGENT);

  const events = {
    arrive: ({ index }) => flag(`Question ${serial}`, { blocking: index % 2 === 0 }),
    replace({ index }) {
      const old = pick(stored.items.filter(isOpen), index);
      if (old) flag(old.title, { detail: `Version ${serial}` });
    },
    answerElsewhere({ index }) {
      const item = pick(stored.items, index);
      if (item && !isOpen(item)) write({ type: "reopen", numbers: [item.n] }, PERSON);
      if (item) write({ type: "close", numbers: [item.n], status: "done", words: `Elsewhere ${++serial}` }, PERSON);
    },
    deleteFile({ index }) {
      if (index % 4 === 0) stored = emptyInbox(PROJECT.path);
    },
    slowDown({ ms }) {
      delayMs = ms;
    },
    move({ index }) {
      const before = list.selection.selectedId;
      list.selection.move(index % 2 ? 1 : -1);
      if (list.selection.selectedId !== before) drawOwn();
    },
    key({ index, ms }) {
      const item = list.selection.selected;
      const actions = item && isOpen(item) ? offersFor(item).flatMap(({ action }) => action ?? []) : [];
      if (actions.length === 0 || !list.selection.allowsKey(frames.at(-1).selected?.id, now)) return;
      return perform(item, pick(actions, index), seen(ms).selected?.id);
    },
    click({ index, ms }) {
      const pressAt = ({ band }) => band[1 + (index % 3)]?.filter(({ press }) => press?.action)[index % 2]?.press;
      const [aimedAt, press] = [
        pressAt(frames.findLast(({ at }) => at <= now - ms) ?? frames[0]),
        pressAt(frames.at(-1)),
      ];
      if (!press) return;
      clicks.requireSteady(press, now);
      return perform(press.item, press.action, aimedAt?.item.id);
    },
    type() {
      const item = list.selection.selected;
      if (item && isOpen(item) && !list.drafts.get(item.id)) list.drafts.type(item.id, `For ${item.id}`);
    },
    send() {
      const item = list.selection.selected;
      const words = item && list.drafts.textOf(item.id);
      if (!words) return;
      // Words may go to another item than they were written for only once the person has been warned on that item.
      const meantId = warnedOn === item.id || words === `For ${item.id}` ? item.id : undefined;
      return perform(item, { type: "close", numbers: [item.n], status: "done", words }, meantId).catch((error) => {
        if (error.code === "invalid") warnedOn = item.id;
        throw error;
      });
    },
    async undo() {
      const [meant, pressedAt] = [latest, now];
      latest = undefined;
      const { text } = await list.undo();
      if (meant) undone.push({ text, n: meant.n });
      if (now - pressedAt <= 300) drawOwn();
    },
    read() {
      known = stored;
    },
  };

  async function pass(ms) {
    const end = now + ms;
    for (;;) {
      await settle();
      timers.sort((a, b) => a.at - b.at);
      if (!(timers[0]?.at <= end)) break;
      const { at, resolve } = timers.shift();
      now = at;
      resolve();
    }
    now = end;
    draw();
  }
  return { events, attempt, pass, landed, undone, failures };
}
