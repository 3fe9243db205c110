import { messageOf } from "../inbox/error.ts";
import { UNDO_MS } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";

/** A source takes nothing back. So what puts a notification away waits here first, as a key on an item does. */

interface Subject {
  id: string;
  title: string;
}

interface Held {
  subject: Subject;
  store(): Promise<unknown>;
  timer: ReturnType<typeof setTimeout>;
  /** From here on it cannot be undone. */
  sending?: Promise<void>;
  isStored?: boolean;
}

export interface HoldListener {
  /** Something has left the screen, or come back to it. */
  onChange(): void;
  onStored(): void;
  onFault(text: string): void;
}

const NO_UNDO = "There is nothing to undo. What has gone to a source cannot be undone from here.";

export function createUndoHold({ onChange, onStored, onFault }: HoldListener) {
  /** The latest last. Each stays off the screen until a list is loaded that knows what became of it. */
  let held: Held[] = [];

  function letGo(...those: Held[]): void {
    held = held.filter((each) => !those.includes(each));
    onChange();
  }

  function send(one: Held): Promise<void> {
    clearTimeout(one.timer);
    one.sending ??= one.store().then(
      () => {
        one.isStored = true;
        onStored();
      },
      (error) => {
        letGo(one);
        onFault(`${messageOf(error)} “${excerpt(one.subject.title, 36)}” is back in the list.`);
      },
    );
    return one.sending;
  }

  return {
    has: ({ id }: Subject): boolean => held.some(({ subject }) => subject.id === id),

    add(subject: Subject, store: Held["store"]): void {
      const one: Held = { subject, store, timer: setTimeout(() => send(one), UNDO_MS) };
      held.push(one);
      onChange();
    },

    /** Takes back the latest that still waits. With none, there is no `id`. */
    undo(): { id?: string; text: string } {
      const one = held.findLast(({ sending }) => !sending);
      if (!one) return { text: NO_UNDO };
      clearTimeout(one.timer);
      letGo(one);
      return { id: one.subject.id, text: `Kept: ${excerpt(one.subject.title, 36)}` };
    },

    /** Ends the wait for all of them, because the timers may not run again. */
    async flush(): Promise<void> {
      await Promise.all(held.map(send));
    },

    /** Loads a list, which then speaks for all that was stored before it was asked for. */
    async reload<List>(load: () => Promise<List>): Promise<List> {
      const stored = held.filter(({ isStored }) => isStored);
      const list = await load();
      if (stored.length > 0) letGo(...stored);
      return list;
    },
  };
}
