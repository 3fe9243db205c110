import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { openDebugLog } from "../src/local/debug-log.ts";
import { serveCommands } from "./commands.ts";
import { followConversation } from "./conversation.ts";
import { createDeliveryQueue } from "./delivery-queue.ts";
import { followPreviews } from "./previews.ts";
import { followList } from "./refresh.ts";
import { createSession } from "./session.ts";
import { serveTools } from "./tools.ts";
import { followWaits } from "./waits/adapter.ts";

/** The entry point of the pi extension. pi calls it again for every conversation, and after `/reload`. */
export default function agentInbox(pi: ExtensionAPI): void {
  openDebugLog("pi");
  const session = createSession(pi);
  const deliveries = createDeliveryQueue(session);
  serveTools(session);
  serveCommands(session);
  followConversation(session, deliveries);
  followWaits(session, deliveries);
  followList(session, deliveries);
  followPreviews(session, deliveries);
}
