import { effect, signal } from "@preact/signals";
import { SECOND } from "../../inbox/limits.ts";
import type { ToolName } from "../../mailbox/tools.ts";
import type { Seat } from "../../server/mailbox/visit.ts";
import { isFailure } from "../backend.ts";
import { newId } from "../ids.ts";
import { tellFault } from "../parts/toast.tsx";
import { api, beforeDisconnecting, isPerson, me } from "../session.ts";

/** Well within the minute of silence after which a name is free. */
const HEARTBEAT_MS = 10 * SECOND;

/** The agent whose connection this page holds. Without one it observes. */
export const seat = signal<Seat | undefined>(undefined);

let beat: Promise<unknown> = Promise.resolve();

/** The name that a message from this page carries. */
export const speaker = (): string => seat.value?.agent ?? (isPerson.value ? "user" : (me.value?.subject ?? ""));

export const callTool = <Reply>(name: ToolName, args: object): Promise<Reply> =>
  api("POST", `mailbox/${name}`, { args, seat: seat.value });

export async function activate(agent: string, replace: boolean): Promise<void> {
  seat.value = await api<Seat>("POST", "seat", { agent, id: newId(), replace });
}

/** If the server cannot be told, the name comes free by its silence. */
export async function observe(): Promise<void> {
  const held = seat.value;
  seat.value = undefined;
  if (held) await beat.then(() => api("DELETE", "seat", held)).catch(() => undefined);
}

effect(() => {
  const held = seat.value;
  if (!held) return;
  const timer = setInterval(() => {
    beat = api("POST", "seat", { ...held, isHeld: true }).catch((error) => {
      if (isFailure(error, "unreachable") || seat.value !== held) return;
      seat.value = undefined;
      tellFault(error);
    });
  }, HEARTBEAT_MS);
  return () => clearInterval(timer);
});

beforeDisconnecting.push(observe);
