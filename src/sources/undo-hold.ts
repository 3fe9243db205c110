import { messageOf } from "../inbox/error.ts";
import { UNDO_MS } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";

/** Holds back an action that hides a notification, so that it can be undone. Once sent to a source, it cannot be. */

interface NotificationRef {
  id: string;
  title: string;
}

interface HeldAction {
  notification: NotificationRef;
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
  onError(text: string): void;
}

const NO_UNDO = "There is nothing to undo. What has gone to a source cannot be undone from here.";

export function createUndoHold({ onChange, onStored, onError }: HoldListener) {
  /** Oldest first. Each notification stays hidden until a list is loaded after its action was stored. */
  let held: HeldAction[] = [];

  function forget(...actions: HeldAction[]): void {
    held = held.filter((each) => !actions.includes(each));
    onChange();
  }

  function send(action: HeldAction): Promise<void> {
    clearTimeout(action.timer);
    action.sending ??= action.store().then(
      () => {
        action.isStored = true;
        onStored();
      },
      (error) => {
        forget(action);
        onError(`${messageOf(error)} “${excerpt(action.notification.title, 36)}” is back in the list.`);
      },
    );
    return action.sending;
  }

  return {
    has: ({ id }: NotificationRef): boolean => held.some(({ notification }) => notification.id === id),

    add(notification: NotificationRef, store: HeldAction["store"]): void {
      const action: HeldAction = { notification, store, timer: setTimeout(() => send(action), UNDO_MS) };
      held.push(action);
      onChange();
    },

    /** Cancels the latest action that still waits. With none, there is no `id`. */
    undo(): { id?: string; text: string } {
      const action = held.findLast(({ sending }) => !sending);
      if (!action) return { text: NO_UNDO };
      clearTimeout(action.timer);
      forget(action);
      return { id: action.notification.id, text: `Kept: ${excerpt(action.notification.title, 36)}` };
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
