import { explanationRequest } from "../src/inbox/agents/outcome-text.ts";
import type { Item } from "../src/inbox/item.ts";
import { excerpt } from "../src/inbox/text.ts";
import type { MessageDetails } from "./delivery-queue.ts";
import { KEY, type Session } from "./session.ts";

/** Asks the agent about one item: now, or with the next step of a turn that is running. */
export function explain({ pi }: Session, item: Item): void {
  const details: MessageDetails = {
    id: crypto.randomUUID(),
    summary: [`Explain ${item.n}: ${excerpt(item.title, 80)}`],
  };
  pi.sendMessage(
    { customType: KEY, content: explanationRequest(item), display: true, details },
    { triggerTurn: true, deliverAs: "steer" },
  );
}
