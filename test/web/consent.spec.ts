import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "vitest";
import { openPage, PHONE, pairedPage, seriousFaults } from "../harness/browser.ts";
import { browserAt, oauthClient, register, startOAuthServer } from "../harness/oauth.ts";
import { rpc } from "../harness/remote-mcp.ts";
import { button, test } from "./browser-test.ts";

const NAME = '<img src=x onerror="alert(1)"> \u202eCloud';

/** A server, and a client on this computer that waits for the browser to come back. */
async function meeting(world, client_name) {
  const server = await startOAuthServer(world);
  const callback = createServer((_, response) => response.end("Back"));
  await once(callback.listen(0, "127.0.0.1"), "listening");
  world.onEnd(() => callback.close().closeAllConnections());
  const client = await oauthClient(server, (await register(server, { client_name })).body);
  const address = client.address({ redirect_uri: `http://127.0.0.1:${callback.address().port}/callback` });
  async function press(page, name) {
    await button(page, name).click();
    await page.waitForURL(/callback\?/);
    return new URL(page.url()).searchParams;
  }
  return { server, client, address, press };
}

test("the person pairs, approves a client whose name stays text, and later revokes it", async ({ world, browser }) => {
  const { server, client, address, press } = await meeting(world, NAME);
  const page = await openPage(world, browser, address, PHONE);
  await page.getByLabel("Pairing code or token").fill((await server.pairing()).code);
  await button(page, "Connect").click();

  await page.getByText('<img src=x onerror="alert(1)"> Cloud', { exact: true }).waitFor();
  await page.getByText("a program on this computer").waitFor();
  expect(await page.locator("img").count()).toBe(0);
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByLabel("Its name").fill("nightly");
  await page.getByRole("checkbox").uncheck();
  const { body: tokens } = await client.exchange((await press(page, "Approve")).get("code"));
  expect(tokens.scope).toBe("read");

  await page.goto(`${server.url}/#security`);
  await button(page, "Revoke nightly").waitFor();
  await button(page, "Revoke nightly").click();
  expect((await rpc(server, tokens.access_token, "ping")).status).toBe(200);
  await button(page, "Revoke").click();
  await page.getByText("No agent has logged in").waitFor();
  expect((await rpc(server, tokens.access_token, "ping")).status).toBe(401);
  expect(page.faults).toEqual([]);
});

test("the person can say no, and cannot approve a login that began in another browser", async ({ world, browser }) => {
  const { server, address, press } = await meeting(world, "Claude Code (inbox)");
  const page = await pairedPage(world, browser, server);
  await page.goto((await browserAt(server)(address)).headers.location);
  await page.getByText("began in another browser").waitFor();
  expect(await button(page, "Approve").count()).toBe(0);

  await page.goto(address);
  expect(await page.getByLabel("Its name").inputValue()).toBe("claude-code-remote");
  expect((await press(page, "Deny")).get("error")).toBe("access_denied");
});
