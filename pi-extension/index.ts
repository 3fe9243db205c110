import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { openDebugLog } from "../src/local/debug-log.ts";
import { serveCommands } from "./commands.ts";
import { followConversation } from "./conversation.ts";
import { createMessenger } from "./messenger.ts";
import { followPreviews } from "./previews.ts";
import { keepFresh } from "./refresh.ts";
import { createSession } from "./session.ts";
import { serveTools } from "./tools.ts";

/** pi calls this again for every conversation, and after `/reload`. */
export default function agentInbox(pi: ExtensionAPI): void {
  openDebugLog("pi");
  const session = createSession(pi);
  const messenger = createMessenger(session);
  serveTools(session);
  serveCommands(session);
  followConversation(session, messenger);
  keepFresh(session, messenger);
  followPreviews(session, messenger);
}
