import { vi } from "vitest";
import { UNDO_MS } from "../../src/inbox/limits.ts";
import { openLocalConversations } from "../../src/local/conversations.ts";
import { fakeHost } from "../fixtures/conversations.ts";
import { pairedPage } from "../harness/browser.ts";
import { askerIn, startServer } from "../harness/server.ts";

/** A server, with `host` to start a conversation in the world's project and `open` to pair a page. */
export async function serverWithAgents(world, browser) {
  const server = await startServer(world);
  const asker = await askerIn(world);
  const store = openLocalConversations(world.folder);
  const host = (identity = {}, parts = {}) => fakeHost(store, { project: asker.project, ...identity }, parts);
  async function open(device) {
    const page = await pairedPage(world, browser, server, device);
    return {
      page,
      card: (text) => page.getByRole("article").filter({ hasText: text }),
      toast: (text) => page.locator(".toast", { hasText: text }).waitFor(),
      /** Waits until keys act on the card with this text. */
      selected: (text) => page.locator(".card.selected:not(.paused)", { hasText: text }).waitFor(),
    };
  }
  return { server, asker, store, host, open };
}

/** Lets the host look at its record as it would once the time to undo is over. */
export async function checkAfterUndoTime(host) {
  vi.setSystemTime(Date.now() + UNDO_MS + 100);
  await host.check().finally(() => vi.useRealTimers());
}
