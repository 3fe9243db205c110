import { AgentCard } from "@a2a-js/sdk";
import { parseLegacyAgentCard } from "@a2a-js/sdk/compat/v0_3/client";
import { expect } from "vitest";
import { startServer } from "../../harness/server.ts";
import { test } from "../../harness/test.ts";

const CARD = "/.well-known/agent-card.json";

test("a card that is fetched with no version is whole in both versions, and can be cached", async ({ world }) => {
  const server = await startServer(world);
  const [plain, current] = [await server.send(CARD), await server.send(CARD, { headers: { "a2a-version": "1.0" } })];
  expect(AgentCard.fromJSON(plain.body)).toEqual(AgentCard.fromJSON(current.body));
  expect(parseLegacyAgentCard(plain.body).securitySchemes).toEqual(AgentCard.fromJSON(current.body).securitySchemes);
  expect([plain.body.url, current.body.url]).toEqual([`${server.url}/a2a`, undefined]);

  expect(plain.headers["cache-control"]).toBe("public, max-age=300");
  const headers = { "if-none-match": plain.headers.etag };
  expect(await server.send(CARD, { headers })).toMatchObject({
    status: 304,
    headers: { "cache-control": "public, max-age=300" },
  });
  expect((await server.send(CARD, { headers: { ...headers, "a2a-version": "1.0" } })).status).toBe(200);
  const { secret: token } = await server.token();
  expect((await server.send(`/a2a/agents/user${CARD}`, { token })).headers["cache-control"]).toMatch(/^private/);
  expect((await server.send(`/a2a/agents/nobody${CARD}`, { token })).headers["cache-control"]).toBe("no-store");
});

test("JSON-RPC is served with a slash after its address, and a wrong content type is named as such", async ({
  world,
}) => {
  const server = await startServer(world);
  const { secret: token } = await server.token();
  const body = { jsonrpc: "2.0", id: 1, method: "ListTasks", params: {} };
  for (const path of ["/a2a/", "/a2a/agents/user/"]) {
    expect((await server.send(path, { token, body })).body.result).toMatchObject({ tasks: [] });
  }
  const errorFor = async (type, body) =>
    (await server.send("/a2a", { token, body, headers: { "content-type": type } })).body.error?.code;
  expect(await errorFor("text/plain", "hello")).toBe(-32005);
  expect(await errorFor("application/json", "hello")).toBe(-32700);
  expect(await errorFor("application/a2a+json; charset=utf-8", body)).toBeUndefined();
});
