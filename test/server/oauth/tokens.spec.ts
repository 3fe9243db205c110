import { expect } from "vitest";
import { REUSE_GRACE_MS } from "../../../src/server/oauth/refresh.ts";
import { OAUTH } from "../../../src/server/oauth/tables.ts";
import { onBothDatabases } from "../../harness/databases.ts";
import { consent, oauthClient, register, startOAuthServer } from "../../harness/oauth.ts";
import { callTool, personAt, rpc } from "../../harness/remote-mcp.ts";
import { test } from "../../harness/test.ts";
import { until } from "../../harness/until.ts";

const statusOf = async (server, { access_token }) => (await rpc(server, access_token, "ping")).status;

/** Makes every token and every use of one older than the grace period. */
async function passGrace(server) {
  const earlier = (row, column) => row(column, "-", REUSE_GRACE_MS + 1);
  await (await server.storage.use(OAUTH)).write([], ({ sql }) =>
    sql
      .updateTable("oauth_records")
      .set((row) => ({ used_at: earlier(row, "used_at"), created_at: earlier(row, "created_at") }))
      .execute(),
  );
}

onBothDatabases((test) => {
  test("refreshing at once keeps a client logged in, and a later reuse ends its grant, in any process", async ({
    world,
  }) => {
    const start = () => startOAuthServer(world, { args: ["--public-url", "https://inbox.example"] });
    const [one, twin] = await Promise.all([start(), start()]);
    const client = await oauthClient(one);

    const code = await client.code();
    const { body: first } = await client.exchange(code, {}, twin);
    expect(first).toMatchObject({ token_type: "Bearer", expires_in: 3600, scope: "read write" });
    expect(await statusOf(one, first)).toBe(200);
    expect((await client.exchange(code)).body.error).toBe("invalid_grant");
    expect(await statusOf(twin, first)).toBe(401);

    const old = await client.logIn();
    const { body: renewed } = await client.refresh(old.refresh_token, {}, twin);
    expect(renewed.refresh_token).not.toBe(old.refresh_token);
    expect(await statusOf(one, renewed)).toBe(200);
    await passGrace(one);
    expect((await client.refresh(old.refresh_token)).body.error).toBe("invalid_grant");
    expect(await statusOf(twin, renewed)).toBe(401);
    expect((await client.refresh(renewed.refresh_token)).body.error).toBe("invalid_grant");

    const { refresh_token } = await client.logIn();
    const race = await Promise.all([one, twin, one, twin].map((at) => client.refresh(refresh_token, {}, at)));
    expect(await Promise.all(race.map(({ body }) => statusOf(one, body)))).toEqual([200, 200, 200, 200]);
    await passGrace(one);
    const { body: carriedOn } = await client.refresh(race[2].body.refresh_token);
    expect(await statusOf(one, carriedOn)).toBe(200);
    await passGrace(one);
    expect((await client.refresh(race[0].body.refresh_token)).body.error).toBe("invalid_grant");
    expect(await statusOf(one, carriedOn)).toBe(401);
  });

  test("revoking a client ends its tokens and its open wait at once, and only its own team can", async ({ world }) => {
    const server = await startOAuthServer(world);
    const client = await oauthClient(server);
    const [tokens, kept] = [await client.logIn(), await client.logIn({}, { name: "kept" })];
    const [{ token }, stranger] = [await personAt(server, "shop"), await personAt(server, "shop", "others")];
    const waiting = callTool(server, tokens.access_token, "msg_read_inbox", { agent: "cloud", wait_seconds: 240 });
    await until(
      async () => (await callTool(server, kept.access_token, "msg_list_agents")).reply.result.structuredContent.count,
    );

    const grant = (await server.send("/api/clients", { token })).body.find(({ subject }) => subject === "cloud");
    expect(grant).toMatchObject({ clientName: "Tester", scopes: ["read", "write"] });
    expect(Math.round((grant.expiresAt - Date.now()) / 86_400_000)).toBe(30);
    const revokeAs = async (token) =>
      (await server.send(`/api/clients/${grant.id}`, { token, method: "DELETE" })).status;
    expect((await server.send("/api/clients", { token: stranger.token })).body).toEqual([]);
    expect([await revokeAs(stranger.token), await revokeAs((await server.token()).secret)]).toEqual([404, 403]);
    expect(await revokeAs(token)).toBe(200);

    expect((await waiting).reply.error.message).toContain("revoked");
    expect([await statusOf(server, tokens), await statusOf(server, kept)]).toEqual([401, 200]);
    expect((await client.refresh(tokens.refresh_token)).body.error).toBe("invalid_grant");

    await client.post("revoke", { token: kept.access_token });
    expect(await statusOf(server, kept)).toBe(401);
    expect((await server.send("/api/clients", { token })).body).toEqual([]);
  });

  test("the database holds no code, token or secret, and with a key no signing key either", async ({ world }) => {
    world.env.AGENT_INBOX_ENCRYPTION_KEY = "correct horse";
    const server = await startOAuthServer(world);
    const { body: identity } = await register(server, { token_endpoint_auth_method: "client_secret_post" });
    const client = await oauthClient(server, identity);
    const code = await client.code();
    expect((await client.exchange(code, { client_secret: "wrong" })).body.error).toBe("invalid_client");
    const { body: tokens } = await client.exchange(code);
    expect(await statusOf(server, tokens)).toBe(200);

    const { read, cipher } = await server.storage.use(OAUTH);
    const records = await read.selectFrom("oauth_records").selectAll().execute();
    const stored = JSON.stringify(records.map((row) => ({ ...row, payload: cipher.open(row.payload) })));
    expect(stored).toContain("RefreshToken");
    for (const secret of [code, tokens.access_token, tokens.refresh_token, identity.client_secret]) {
      expect(stored).not.toContain(secret);
    }
    expect((await read.selectFrom("oauth_keys").select("value").executeTakeFirst()).value).not.toContain("signing");
  });
});

test("a wrong verifier fails, and so does a login without PKCE or with its plain form", async ({ world }) => {
  const server = await startOAuthServer(world);
  const client = await oauthClient(server);
  for (const code_verifier of ["x".repeat(64), undefined]) {
    expect((await client.exchange(await client.code(), { code_verifier })).body.error).toBe("invalid_grant");
  }
  for (const more of [
    { code_challenge: undefined, code_challenge_method: undefined },
    { code_challenge_method: "plain" },
  ]) {
    expect((await consent(server, client.address(more))).searchParams.get("error")).toBe("invalid_request");
  }
});

test("a token is for this server's /api/mcp and no other audience, and for an hour", async ({ world }) => {
  const [server, elsewhere] = await Promise.all([startOAuthServer(world), startOAuthServer(world)]);
  const client = await oauthClient(server);
  const wrong = { resource: `${elsewhere.url}/api/mcp` };
  expect((await consent(server, client.address(wrong))).searchParams.get("error")).toBe("invalid_target");
  expect((await client.exchange(await client.code(), wrong)).body.error).toBe("invalid_target");

  const tokens = await client.logIn({ resource: `http://localhost:${server.port}/api/mcp?project=shop` });
  expect([await statusOf(server, tokens), await statusOf(elsewhere, tokens)]).toEqual([200, 401]);
  expect((await server.send("/api/projects", { token: tokens.access_token })).status).toBe(401);
  expect(await statusOf(server, { access_token: tokens.refresh_token })).toBe(401);

  await (await server.storage.use(OAUTH)).write([], ({ sql }) =>
    sql.updateTable("oauth_records").set({ expires_at: Date.now() }).where("model", "=", "AccessToken").execute(),
  );
  expect(await statusOf(server, tokens)).toBe(401);
  expect(await statusOf(server, (await client.refresh(tokens.refresh_token)).body)).toBe(200);
});

test("a client gets what it asked for and the person allowed, can ask for more, and never gets the person's scope", async ({
  world,
}) => {
  const server = await startOAuthServer(world);
  const client = await oauthClient(server, (await register(server, { scope: "read" })).body);
  const flagWith = async ({ access_token }) =>
    (await callTool(server, access_token, "flag_for_user", { title: "Hi" })).status;

  const reader = await client.logIn({ scope: "read" });
  expect([reader.scope, await flagWith(reader)]).toEqual(["read", 403]);
  expect((await client.refresh(reader.refresh_token, { scope: "read write" })).body.error).toBe("invalid_scope");

  const limited = await client.logIn({ scope: "read write" }, { canWrite: false });
  expect([limited.scope, await flagWith(limited)]).toEqual(["read", 403]);
  expect((await client.refresh(limited.refresh_token, { scope: "read write" })).body.scope).toBe("read");

  for (const scope of ["read write offline_access", "offline_access"]) {
    const { refresh_token } = await client.logIn({ scope });
    expect((await client.refresh(refresh_token, { scope })).body.scope).toBe("read write");
  }

  const greedy = await client.logIn({ scope: "openid offline_access read write person directory", prompt: "consent" });
  expect([greedy.scope, await flagWith(greedy)]).toEqual(["read write", 200]);
});
