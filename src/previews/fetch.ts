import { SECOND } from "../inbox/limits.ts";
import type { Api } from "../inbox/remote/remote-api.ts";
import { isPreview, type Preview, type PreviewSubscription } from "./previews.ts";

/** Fetches previews from a connected server. */

export const PREVIEWS_EVERY_MS = 2 * SECOND;

/** Returns previews of what is pending for the agent from the senders that it trusts. */
export async function fetchPreviews(
  api: Api,
  token: string,
  { agent, trusted }: PreviewSubscription,
): Promise<Preview[]> {
  const query = `agent=${encodeURIComponent(agent)}&trusted=${trusted.join()}`;
  const { body } = await api(`/api/mailbox/previews?${query}`, { token });
  return Array.isArray(body) ? body.filter(isPreview) : [];
}
