/**
 * Supports MCP hosts that do not say which chat is calling. All the chats of one server process count as one
 * conversation, so a restart ends that conversation, and an outcome may reach a chat that did not ask. In both cases,
 * this makes sure that the chat that asks again gets its answer, and not a new, empty item.
 */
import { nameOf } from "../../inbox/actor.ts";
import { type AgentCaller, type DeliveryState, inheritFrom } from "../../inbox/agents/delivery.ts";
import { ignoreError } from "../../inbox/debug.ts";
import { type Asker, type Item, isOpen, timeOf } from "../../inbox/item.ts";
import { DAY } from "../../inbox/limits.ts";
import { askerOf, isOwed } from "../../inbox/rules/delivery.ts";
import { asksAgain } from "../../inbox/rules/flag.ts";
import type { ItemRequest } from "../../inbox/rules/request.ts";
import { isProcessAlive } from "../../local/process.ts";
import type { CallRecord } from "../inbox-tools.ts";
import { toldFile } from "./conversation-files.ts";

/**
 * After these times, asking again opens a new item: for an outcome that no chat received, and for one that a chat did.
 */
const UNDELIVERED_MAX_AGE_MS = 7 * DAY;
const DELIVERED_MAX_AGE_MS = DAY;

const idsOf = ({ conversation, heirs = [] }: Asker): string[] => [conversation, ...heirs];

/** Whether the server that had this conversation is still running. One with this process's id can only be an earlier one. */
function isRunning(conversation: string): boolean {
  const pid = Number(/^process-(\d+)-/.exec(conversation)?.[1]);
  return pid !== process.pid && isProcessAlive(pid);
}

export function openUnnamedChats() {
  const conversation = `process-${process.pid}-${crypto.randomUUID()}`;
  /** How often each open item has been asked. */
  const timesAsked = new Map<string, number>();

  /** The conversation of an earlier server of this host that asked `item`, if its chat may still want the outcome. */
  async function predecessorFor(item: Item, { actor }: AgentCaller): Promise<string | undefined> {
    if (askerOf(item, conversation) || (!isOpen(item) && Date.now() - timeOf(item.closedAt) > UNDELIVERED_MAX_AGE_MS))
      return;
    for (const asker of item.askers ?? []) {
      const latest = idsOf(asker).at(-1) ?? "";
      if (asker.host !== nameOf(actor) || idsOf(asker).some(isRunning)) continue;
      if (isOpen(item) || isOwed(item, asker)) return latest;
      if ((await toldFile(latest).read())?.lost?.includes(item.id)) return latest;
    }
    return undefined;
  }

  return {
    conversation,

    /** Takes over from an earlier server when a chat repeats one of its questions, which shows that the chat goes on. */
    async beforeFlag(caller: AgentCaller, state: DeliveryState, request: ItemRequest): Promise<void> {
      const { items } = await caller.store.read(caller.project);
      const isThisHosts = (item: Item) => item.askers?.some(({ host }) => host === nameOf(caller.actor));
      const asked = items.findLast((item) => isThisHosts(item) && asksAgain(request, item, caller.actor));
      const predecessor = asked && (await predecessorFor(asked, caller));
      if (predecessor) {
        await inheritFrom(caller, predecessor);
        const file = toldFile(predecessor);
        state.lost = [...(state.lost ?? []), ...((await file.read())?.lost ?? [])];
        await file.remove();
      }
      const lastDeliveredAt = Math.max(0, ...(asked?.askers ?? []).map(({ deliveredAt }) => timeOf(deliveredAt)));
      if (lastDeliveredAt > 0 && Date.now() - lastDeliveredAt > DELIVERED_MAX_AGE_MS)
        state.lost = state.lost?.filter((id) => id !== asked?.id);
    },

    /** If the right chat may not have received an outcome, keeps it to be returned once more when it is asked for. */
    async afterCall(state: DeliveryState, { item, others, wasHeld }: CallRecord): Promise<void> {
      const times = (timesAsked.get(item.id) ?? 0) + 1;
      // A chat repeats its own question in order to wait for it. A repeat that does not wait may be another chat's.
      if (isOpen(item) && (times === 1 || !wasHeld)) timesAsked.set(item.id, times);
      const askedTwice = isOpen(item) && times === 2 && !wasHeld ? [item] : [];
      const unclear = [...askedTwice, ...others.filter((other) => !isOpen(other))].map(({ id }) => id);
      if (unclear.length === 0 && !state.lost) return;
      state.lost = [...(state.lost ?? []), ...unclear];
      await toldFile(conversation).write({ lost: state.lost }).catch(ignoreError("save what was told"));
    },
  };
}
