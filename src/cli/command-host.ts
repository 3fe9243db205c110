import type { CommandHost } from "../../commands/caller.ts";
import { openConversations } from "../local/conversations.ts";

/** Gives the verbs in `commands/` what they need from Node: conversations' records, a timer, and a way to run `go`. */
export const localCommandHost = (): CommandHost => ({
  conversations: openConversations(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  goHost: async () => (await import("../local/go.ts")).localGoHost(),
});
