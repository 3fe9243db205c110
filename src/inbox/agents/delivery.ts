import type { Agent } from "../actor.ts";
import type { Inbox, Item } from "../item.ts";
import { askerOf, dueTo, isWorthWaking } from "../rules/delivery.ts";
import { type Caller, dispatch } from "../store.ts";
import { isOff } from "../text.ts";
import { brief, type Told } from "./conversation.ts";
import { outcomeLines, wrap } from "./telling.ts";

export interface AgentCaller extends Caller {
  actor: Agent;
}

/** Words for the model. The host hands them over, then says whether they got there. */
export interface Delivery {
  text: string;
  /** The items whose outcomes it carries. */
  items: Item[];
  settle(isDelivered: boolean): Promise<void>;
}

/** What one conversation's host keeps between deliveries. Emptying `told` makes the next note hold the whole list. */
export interface DeliveryState {
  told?: Told;
  /** Items in deliveries that are not settled yet. A host may hold one for longer than its claim lasts. */
  carrying?: string[];
  /** Items that a held call is waiting on. Their outcomes are that call's to return, and no other delivery's. */
  awaited?: Item[];
  /** Claims whose deliveries arrived, but could not be marked so: the disk was full, or the server away. */
  unmarked?: string[];
}

/** `AGENT_INBOX_WAKE=0` turns waking off; answers then go with the next prompt. */
export const isWakingOn = (setting: string | undefined): boolean => !isOff(setting);

/** What should go with the conversation's next prompt: its outcomes, and whatever else has changed. */
export async function takeNote(caller: AgentCaller, deliveryState: DeliveryState): Promise<Delivery | undefined> {
  const inbox = await caller.store.read(caller.project);
  const { lines, told } = brief(inbox, caller.actor, deliveryState.told, Date.now());
  const delivery = await pack(caller, deliveryState, dueNow(inbox, caller, deliveryState), lines);
  const before = deliveryState.told;
  deliveryState.told = told;
  return (
    delivery && {
      ...delivery,
      settle(isDelivered) {
        if (!isDelivered && deliveryState.told === told) deliveryState.told = before;
        return delivery.settle(isDelivered);
      },
    }
  );
}

/** What the conversation should be woken with, if anything is worth a turn. */
export async function takeWake(caller: AgentCaller, deliveryState: DeliveryState): Promise<Delivery | undefined> {
  const due = dueNow(await caller.store.read(caller.project), caller, deliveryState);
  if (!due.some((item) => isWorthWaking(item, caller.actor.conversation))) return undefined;
  const delivery = await pack(caller, deliveryState, due, []);
  return delivery && { ...delivery, text: `${delivery.text}\nCarry on with whatever was waiting for this.` };
}

/** The conversation's outcomes, or `only` one item's, for a call that is about to return anyway. */
export async function takeOutcomes(
  caller: AgentCaller,
  deliveryState: DeliveryState,
  only?: Item,
): Promise<Delivery | undefined> {
  return pack(caller, deliveryState, dueNow(await caller.store.read(caller.project), caller, deliveryState, only), []);
}

const dueNow = (inbox: Inbox, { actor }: AgentCaller, { carrying, awaited }: DeliveryState, only?: Item): Item[] =>
  dueTo(inbox, actor.conversation, Date.now()).filter(
    ({ id }) => !carrying?.includes(id) && (only ? id === only.id : !awaited?.some((item) => item.id === id)),
  );

async function markArrivals(caller: AgentCaller, deliveryState: DeliveryState): Promise<void> {
  for (const claim of deliveryState.unmarked ?? []) {
    await dispatch(caller, { type: "settle", claim, isDelivered: true });
    deliveryState.unmarked = deliveryState.unmarked?.filter((each) => each !== claim);
  }
}

/** Claims under the lock, so that of all the ways to a conversation only one carries each outcome. */
async function pack(
  caller: AgentCaller,
  deliveryState: DeliveryState,
  due: Item[],
  rest: string[],
): Promise<Delivery | undefined> {
  const ids = due.map((item) => item.id);
  if (ids.length > 0) await markArrivals(caller, deliveryState);
  // Node takes milliseconds to load `crypto`, and most prompts have nothing to claim.
  const claim = ids.length > 0 ? crypto.randomUUID() : "";
  const items = ids.length > 0 ? (await dispatch(caller, { type: "claim", claim, ids })).items : [];
  const lines = [...items.flatMap((item) => outcomeLines(item, caller.actor.conversation)), ...rest];
  if (lines.length === 0) return undefined;
  deliveryState.carrying = [...(deliveryState.carrying ?? []), ...items.map((item) => item.id)];
  return {
    text: wrap(lines),
    items,
    async settle(isDelivered) {
      try {
        if (items.length > 0) await dispatch(caller, { type: "settle", claim, isDelivered });
      } catch (error) {
        if (isDelivered) deliveryState.unmarked = [...(deliveryState.unmarked ?? []), claim];
        throw error;
      } finally {
        deliveryState.carrying = deliveryState.carrying?.filter((id) => !items.some((item) => item.id === id));
      }
    },
  };
}

/** Takes over the questions of the conversation that this one carries on. With none, it takes no lock. */
export async function inheritFrom(caller: AgentCaller, conversation: string): Promise<void> {
  const { items } = await caller.store.read(caller.project);
  if (items.some((item) => askerOf(item, conversation))) await dispatch(caller, { type: "inherit", conversation });
}
