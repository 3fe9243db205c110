import { expect } from "vitest";
import { claimWaitAlerts } from "../../src/inbox/claim-alerts.ts";
import { alertForWaits, notifiersFor } from "../../src/inbox/view/alert.ts";
import { RING_AFTER_MS } from "../../src/inbox/view/waits.ts";
import { openLocalConversations } from "../../src/local/conversations.ts";
import { answering, fakeHost, MIGRATE, PERSON } from "../fixtures/conversations.ts";
import { test } from "../harness/test.ts";

/** The labels of what two surfaces, which have both read the list, ring for between them. */
async function rungAt(world, now, notBefore) {
  const stores = [1, 2].map(() => openLocalConversations(world.folder));
  const lists = await Promise.all(stores.map((store) => store.list()));
  const claims = await Promise.all(stores.map((store, at) => claimWaitAlerts(store, lists[at], now, notBefore)));
  return claims.flatMap(({ waits }) => waits.map(({ label }) => label));
}

test("a prompt rings on one surface after 15 s, and its notification holds none of the command", async ({ world }) => {
  const store = openLocalConversations(world.folder);
  const host = await fakeHost(store);
  const { prompt } = await host.ask();
  const dueAt = Date.parse(prompt.openedAt) + RING_AFTER_MS;
  expect(await claimWaitAlerts(store, await store.list(), dueAt - 1)).toEqual({ waits: [], nextAt: dueAt });
  expect(await rungAt(world, dueAt)).toEqual(["allow"]);
  expect(await rungAt(world, dueAt + 60_000)).toEqual([]);

  await host.ask();
  const alert = alertForWaits((await claimWaitAlerts(store, await store.list(), dueAt + 60_000)).waits);
  expect(alert.body).toBe("main · claude-code asks for permission");
  expect(JSON.stringify([alert, notifiersFor(alert)])).not.toContain(MIGRATE.text);
});

test("a failure rings at once, and a finished turn or an answered prompt never does", async ({ world }) => {
  const store = openLocalConversations(world.folder);
  const [failing, finishing, asking] = await Promise.all([1, 2, 3].map(() => fakeHost(store)));
  await failing.report({ state: "failed", failure: "rate_limit" });
  await finishing.report({ state: "finished" });
  await store.dispatch(asking.id, answering((await asking.ask()).prompt), PERSON);
  expect(await rungAt(world, Date.now() + 1, Date.now() + 1)).toEqual([]);
  expect(await rungAt(world, Date.now())).toEqual(["failed"]);
  expect(await rungAt(world, Date.now() + 60_000)).toEqual([]);
});
