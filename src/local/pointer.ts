import type { Parcel } from "../inbox/agents/courier.ts";
import { slips } from "./conversations.ts";

/**
 * Codex takes a wake only as a command's argument, which every user of the machine can see. So the argument is a pointer
 * to a private file, and the prompt hook attaches what the file holds. Should the hook fail, the model can read it there.
 */

export async function pointerTo({ text, items }: Parcel): Promise<string> {
  const slip = slips.outcome(crypto.randomUUID().slice(0, 8));
  await slip.write(text);
  const numbers = items.map(({ n }) => `#${n}`).join(", ");
  return `The inbox has news of ${numbers}. If it is not attached whole, it is in ${slip.path}`;
}

/** The words that a prompt points to, if it is such a wake. */
export async function pointedToBy(prompt: string): Promise<string | undefined> {
  const id = /^The inbox has news of #.*\/outcome-(\w{8})\.json$/.exec(prompt)?.[1];
  return id && slips.outcome(id).read();
}
