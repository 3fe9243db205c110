import type { CommandHost } from "../../commands/caller.ts";
import { openConversations } from "../local/conversations.ts";

/** What the shared commands need of this machine. */
export const localCommandHost = (): CommandHost => ({
  conversations: openConversations(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  goHost: async () => (await import("../local/go.ts")).localGoHost(),
});
