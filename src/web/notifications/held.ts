import { signal } from "@preact/signals";
import { messageOf } from "../../inbox/error.ts";
import { UNDO_MS } from "../../inbox/limits.ts";
import { excerpt } from "../../inbox/text.ts";
import type { Notification, Tray } from "../../sources/model.ts";
import { NO_UNDO } from "../../sources/view.ts";
import { tell, tellFault } from "../parts/toast.tsx";
import { changes, selectedId } from "./tray.ts";

/** A source takes nothing back. So what puts a notification away waits here first, as a tap on an item does. */

interface Held {
  notification: Notification;
  post(): Promise<unknown>;
  stage: "waiting" | "sending" | "stored";
}

/** The latest last. Each stays off the screen until a list is loaded that knows what became of it. */
const held = signal<Held[]>([]);

function letGo(...those: Held[]): void {
  held.value = held.peek().filter((each) => !those.includes(each));
}

async function send(one: Held): Promise<void> {
  if (one.stage !== "waiting" || !held.peek().includes(one)) return;
  one.stage = "sending";
  try {
    await one.post();
    one.stage = "stored";
    changes.value++;
  } catch (error) {
    letGo(one);
    tellFault(`${messageOf(error)} “${excerpt(one.notification.title, 36)}” is back in the list.`);
  }
}

export function hold(notification: Notification, receipt: string, post: Held["post"]): void {
  const one: Held = { notification, post, stage: "waiting" };
  held.value = [...held.value, one];
  setTimeout(send, UNDO_MS, one);
  tell({ text: receipt, offers: { Undo: undo }, forMs: UNDO_MS });
}

export function undo(): void {
  const one = held.value.findLast(({ stage }) => stage === "waiting");
  if (one) {
    letGo(one);
    selectedId.value = one.notification.id;
  }
  tell({ text: one ? `Kept: ${excerpt(one.notification.title, 36)}` : NO_UNDO });
}

export const isHeld = ({ id }: Notification): boolean => held.value.some(({ notification }) => notification.id === id);

/** Loads a list, which then speaks for all that was stored before it was asked for. */
export async function catchingUp(load: () => Promise<Tray>): Promise<Tray> {
  const stored = held.peek().filter(({ stage }) => stage === "stored");
  const tray = await load();
  letGo(...stored);
  return tray;
}

// A phone stops a hidden page's timers, and may never start them again.
document.addEventListener("visibilitychange", () => document.hidden && held.peek().forEach(send));
