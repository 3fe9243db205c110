/** Decides which of the open surfaces alerts the person to an item, a prompt or a failure. */
import { PERSON } from "./actor.ts";
import type { Conversation } from "./conversations/conversation.ts";
import type { ConversationStore } from "./conversations/store.ts";
import { ignoreError } from "./debug.ts";
import type { Item } from "./item.ts";
import { type Caller, dispatch } from "./store.ts";
import { ringTimeOf, type Wait, waitsIn } from "./view/waits.ts";

/**
 * Claims the alerts for newly arrived blocking items, and returns the items that this host should alert the person to.
 * The claim is stored, so each item alerts once however many hosts are open.
 */
export async function claimAlerts(caller: Caller, arrivals: Item[]): Promise<Item[]> {
  const ids = arrivals.filter((item) => item.blocking && !item.rungAt && item.source !== PERSON).map((item) => item.id);
  return ids.length > 0 ? (await dispatch(caller, { type: "ring", ids })).items : [];
}

export interface WaitAlerts {
  /** The waits that this surface, and no other, should alert the person to now. */
  waits: Wait[];
  /** When the next one is due. Ask again then, and whenever the conversations change. */
  nextAt?: number;
}

/**
 * Claims the alerts that are due: for a prompt that has been open for 15 s, and for a failure. A wait that was due before
 * `notBefore`, such as the time when this surface opened, is left alone. It never fails.
 */
export async function claimWaitAlerts(
  store: Pick<ConversationStore, "dispatch">,
  conversations: readonly Conversation[],
  now: number,
  notBefore = 0,
): Promise<WaitAlerts> {
  const alerts: WaitAlerts = { waits: [] };
  for (const wait of waitsIn(conversations)) {
    const dueAt = ringTimeOf(wait);
    if (dueAt === undefined || dueAt < notBefore) continue;
    if (dueAt > now) alerts.nextAt = Math.min(dueAt, alerts.nextAt ?? dueAt);
    else if (await claimRing(store, wait)) alerts.waits.push(wait);
  }
  return alerts;
}

async function claimRing(store: Pick<ConversationStore, "dispatch">, { conversation, prompt }: Wait): Promise<boolean> {
  const change = await store
    .dispatch(conversation.id, { type: "ring", promptId: prompt?.id }, { role: "script" })
    .catch(ignoreError("claim a wait's alert"));
  return change?.isChanged ?? false;
}
