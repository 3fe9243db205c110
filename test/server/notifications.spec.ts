import { expect } from "vitest";
import { onBothDatabases, testOn } from "../harness/databases.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/until.ts";
import { openSourcesAgent } from "../sources/agent.ts";
import { startGithub } from "../sources/services/github.ts";

onBothDatabases((test) => {
  test("serve syncs by itself, and its routes keep to a token's scopes and team", async ({ world }) => {
    const sourcesAgent = await openSourcesAgent(world);
    const github = await sourcesAgent.connect(startGithub);
    const thread = github.notify(1);
    const server = await startServer(world);
    const [reader, writer, stranger] = [
      await server.token(["read"]),
      await server.token(),
      await server.token(undefined, { team: "other" }),
    ].map(({ secret }) => secret);

    const list = async (token) => (await server.send("/api/notifications", { token })).body;
    const { id } = await until(async () => (await list(reader)).rows[0]);
    const paths = [
      `/api/notifications/${id}/actions`,
      `/api/notifications/${id}/task`,
      "/api/notifications/dismiss",
      "/api/sync",
    ];
    const post = (path, token, type = "delete") =>
      server.send(path, { token, body: { action: { type }, provider: "inbox" } }).then(({ status }) => status);

    expect(JSON.stringify(await list(stranger))).not.toContain("Thread 1");
    expect(JSON.stringify(await list(reader))).not.toContain(github.token);
    for (const path of paths) expect([await post(path), await post(path, reader)]).toEqual([401, 403]);
    expect(await post(paths[0], stranger)).toBeOneOf([403, 404]);
    expect([await post(paths[0], writer, "burn"), await post(paths[1], writer)]).toEqual([400, 400]);
    expect(thread.unread).toBe(true);

    expect(await post(paths[0], writer)).toBe(200);
    expect([await server.stop(), thread.done]).toEqual([0, true]);
    expect(server.output.stderr).not.toContain(github.token);
  });
});

testOn("postgres")("two servers sync a team's new source once between them", async ({ world }) => {
  const github = await startGithub(world);
  github.notify(1);
  await world.cli(["source", "add", "github", "--team", "blue", "--base-url", github.url], { input: github.token });
  const requests = await github.during(async () => {
    const servers = await Promise.all([startServer(world), startServer(world)]);
    const { secret: token } = await servers[0].token(["read"], { team: "blue" });
    for (const server of servers) {
      await until(async () => (await server.send("/api/notifications", { token })).body.sources[0].syncedAt);
    }
  });
  expect(requests).toHaveLength(1);
});
