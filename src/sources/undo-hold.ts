import { messageOf } from "../inbox/error.ts";
import { UNDO_MS } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";

/** Holds back an action that hides a notification, so that it can be undone. Once sent to a source, it cannot be. */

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
  /** Called when a notification is hidden or shown again. */
  onChange(): void;
  onStored(): void;
  onFault(text: string): void;
}

const NO_UNDO = "There is nothing to undo. What has gone to a source cannot be undone from here.";

export function createUndoHold({ onChange, onStored, onFault }: HoldListener) {
  /** Oldest first. Each notification stays hidden until a list is loaded after its action was stored. */
  let held: Held[] = [];

  function forget(...those: Held[]): void {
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
        forget(one);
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

    /** Cancels the latest action that still waits. With none, there is no `id`. */
    undo(): { id?: string; text: string } {
      const one = held.findLast(({ sending }) => !sending);
      if (!one) return { text: NO_UNDO };
      clearTimeout(one.timer);
      forget(one);
      return { id: one.subject.id, text: `Kept: ${excerpt(one.subject.title, 36)}` };
    },

    /** Stores every waiting action now, for when the timers may not run again. */
    async flush(): Promise<void> {
      await Promise.all(held.map(send));
    },

    /** Reloads the list, and stops hiding the notifications whose actions were stored before this load began. */
    async reload<List>(load: () => Promise<List>): Promise<List> {
      const stored = held.filter(({ isStored }) => isStored);
      const list = await load();
      if (stored.length > 0) forget(...stored);
      return list;
    },
  };
}
