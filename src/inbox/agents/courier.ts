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
export interface Parcel {
  text: string;
  /** The items whose outcomes it carries. */
  items: Item[];
  settle(isDelivered: boolean): Promise<void>;
}

/** What one conversation's host keeps between parcels. Emptying `told` makes the next note hold the whole list. */
export interface Memory {
  told?: Told;
  /** Items in parcels that are not settled yet. A host may hold one for longer than its claim lasts. */
  carrying?: string[];
  /** Items that a held call is waiting on. Their outcomes are that call's to return, and no other parcel's. */
  awaited?: Item[];
  /** Claims whose parcels arrived, but could not be marked so: the disk was full, or the server away. */
  unmarked?: string[];
}

/** `AGENT_INBOX_WAKE=0` turns waking off; answers then go with the next prompt. */
export const isWakingOn = (setting: string | undefined): boolean => !isOff(setting);

/** What should go with the conversation's next prompt: its outcomes, and whatever else has changed. */
export async function takeNote(caller: AgentCaller, memory: Memory): Promise<Parcel | undefined> {
  const inbox = await caller.store.read(caller.project);
  const { lines, told } = brief(inbox, caller.actor, memory.told, Date.now());
  const parcel = await pack(caller, memory, dueNow(inbox, caller, memory), lines);
  const before = memory.told;
  memory.told = told;
  return (
    parcel && {
      ...parcel,
      settle(isDelivered) {
        if (!isDelivered && memory.told === told) memory.told = before;
        return parcel.settle(isDelivered);
      },
    }
  );
}

/** What the conversation should be woken with, if anything is worth a turn. */
export async function takeWake(caller: AgentCaller, memory: Memory): Promise<Parcel | undefined> {
  const due = dueNow(await caller.store.read(caller.project), caller, memory);
  if (!due.some((item) => isWorthWaking(item, caller.actor.conversation))) return undefined;
  const parcel = await pack(caller, memory, due, []);
  return parcel && { ...parcel, text: `${parcel.text}\nCarry on with whatever was waiting for this.` };
}

/** The conversation's outcomes, or `only` one item's, for a call that is about to return anyway. */
export async function takeOutcomes(caller: AgentCaller, memory: Memory, only?: Item): Promise<Parcel | undefined> {
  return pack(caller, memory, dueNow(await caller.store.read(caller.project), caller, memory, only), []);
}

const dueNow = (inbox: Inbox, { actor }: AgentCaller, { carrying, awaited }: Memory, only?: Item): Item[] =>
  dueTo(inbox, actor.conversation, Date.now()).filter(
    ({ id }) => !carrying?.includes(id) && (only ? id === only.id : !awaited?.some((item) => item.id === id)),
  );

async function markArrivals(caller: AgentCaller, memory: Memory): Promise<void> {
  for (const claim of memory.unmarked ?? []) {
    await dispatch(caller, { type: "settle", claim, isDelivered: true });
    memory.unmarked = memory.unmarked?.filter((each) => each !== claim);
  }
}

/** Claims under the lock, so that of all the ways to a conversation only one carries each outcome. */
async function pack(caller: AgentCaller, memory: Memory, due: Item[], rest: string[]): Promise<Parcel | undefined> {
  const ids = due.map((item) => item.id);
  if (ids.length > 0) await markArrivals(caller, memory);
  // Node takes milliseconds to load `crypto`, and most prompts have nothing to claim.
  const claim = ids.length > 0 ? crypto.randomUUID() : "";
  const items = ids.length > 0 ? (await dispatch(caller, { type: "claim", claim, ids })).items : [];
  const lines = [...items.flatMap((item) => outcomeLines(item, caller.actor.conversation)), ...rest];
  if (lines.length === 0) return undefined;
  memory.carrying = [...(memory.carrying ?? []), ...items.map((item) => item.id)];
  return {
    text: wrap(lines),
    items,
    async settle(isDelivered) {
      try {
        if (items.length > 0) await dispatch(caller, { type: "settle", claim, isDelivered });
      } catch (error) {
        if (isDelivered) memory.unmarked = [...(memory.unmarked ?? []), claim];
        throw error;
      } finally {
        memory.carrying = memory.carrying?.filter((id) => !items.some((item) => item.id === id));
      }
    },
  };
}

/** Takes over the questions of the conversation that this one carries on. With none, it takes no lock. */
export async function inheritFrom(caller: AgentCaller, conversation: string): Promise<void> {
  const { items } = await caller.store.read(caller.project);
  if (items.some((item) => askerOf(item, conversation))) await dispatch(caller, { type: "inherit", conversation });
}
