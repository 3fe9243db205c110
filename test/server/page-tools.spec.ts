import { expect } from "vitest";
import { askerIn, startServer } from "../harness/server.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";

test("the page's agent gets an answer once, and shares no question with a worktree", async ({ world }) => {
  const server = await startServer(world);
  const { secret: token } = await server.token(["person"]);
  const asker = await askerIn(world);
  await asker.flag({ title: "First" });
  const body = { args: { project: asker.project.key, title: "Deploy?" }, seat: { agent: "page", id: "x".repeat(16) } };
  const flag = async () => (await server.send("/api/tools/flag_for_user", { token, body })).body.structuredContent;

  const asked = await flag();
  expect(await asker.flag({ title: "Deploy?" })).toMatchObject({ n: 3 });
  await asker.answer(asked, "Yes");
  expect(await flag()).toMatchObject({ n: 2, note: "Yes" });
  await until(() => world.items()[1].askers[0].deliveredAt);
  expect(await flag()).toMatchObject({ n: 4, status: "open" });
});
