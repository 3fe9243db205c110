import type { Delivery } from "../inbox/agents/delivery.ts";
import { slips } from "./conversations.ts";

/**
 * Codex takes a wake only as a command's argument, which every user of the machine can see. So the argument is a pointer
 * to a private file, and the prompt hook attaches what the file holds. Should the hook fail, the model can read it there.
 */

/** `hand` resolves with whether the pointer was taken. If not, the file goes, because the next try writes another. */
export async function handByPointer({ text, items }: Delivery, hand: (pointer: string) => Promise<boolean>) {
  const slip = slips.outcome(crypto.randomUUID().slice(0, 8));
  await slip.write(text);
  const numbers = items.map(({ n }) => `#${n}`).join(", ");
  const isTaken = await hand(`The inbox has news of ${numbers}. If it is not attached whole, it is in ${slip.path}`);
  if (!isTaken) await slip.remove();
  return isTaken;
}

/** The words that a prompt points to, if it is such a wake. */
export async function pointedToBy(prompt: string): Promise<string | undefined> {
  const id = /^The inbox has news of #.*\/outcome-(\w{8})\.json$/.exec(prompt)?.[1];
  return id && slips.outcome(id).read();
}
