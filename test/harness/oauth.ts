import { createHash, randomUUID } from "node:crypto";
import { send, startServer } from "./server.ts";

export const CALLBACK = "http://127.0.0.1:1111/callback";

/** A server that fetches no metadata document unless a test names its own loopback host. */
export const startOAuthServer = (world, { env = {}, ...options } = {}) =>
  startServer(world, { ...options, env: { AGENT_INBOX_CLIENT_HOSTS: "none", ...env } });

/** Requests that keep their cookies and follow no redirect. Whatever host an address names, they go to `server`. */
export function browserAt(server) {
  const jar = new Map();
  return async (address, options = {}) => {
    const { pathname, search } = new URL(address);
    const headers = { cookie: [...jar].map((pair) => pair.join("=")).join("; ") };
    const response = await send(new URL(pathname + search, server.url), { ...options, headers });
    for (const line of response.headers["set-cookie"] ?? []) jar.set(...line.split(";")[0].split("="));
    return response;
  };
}

/** Opens a client's authorization address and decides as the person. Resolves with where the browser is sent back to. */
export async function consent(server, address, { team = "local", ...decision } = {}) {
  const visit = browserAt(server);
  const { status, headers, body } = await visit(address);
  if (status !== 303) throw new Error(body);
  if (!headers.location.includes("/consent/")) return new URL(headers.location);
  const { secret: token } = await server.token(["person"], { team, subject: "phone" });
  const decided = await visit(`${headers.location}/login`, {
    token,
    body: { isApproved: true, name: "cloud", canReuseName: true, ...decision },
  });
  if (decided.status !== 200) throw new Error(decided.body.message);
  return new URL((await visit(decided.body.next)).headers.location);
}

export const register = (server, metadata = {}) =>
  server.send("/api/oauth2/register", {
    body: { client_name: "Tester", redirect_uris: [CALLBACK], token_endpoint_auth_method: "none", ...metadata },
  });

const formOf = (fields) => String(new URLSearchParams(JSON.parse(JSON.stringify(fields))));

/** An OAuth client, one step at a time. By default it registers itself. */
export async function oauthClient(server, identity = undefined) {
  const { client_id, client_secret } = identity ?? (await register(server)).body;
  const code_verifier = randomUUID() + randomUUID();
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const post = (path, fields, at = server) =>
    at.send(`/api/oauth2/${path}`, {
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: formOf({ client_id, client_secret, ...fields }),
    });
  const asked = {
    client_id,
    response_type: "code",
    redirect_uri: CALLBACK,
    code_challenge,
    code_challenge_method: "S256",
  };
  const client = {
    post,
    address: (more = {}) => `${server.url}/api/oauth2/authorize?${formOf({ ...asked, ...more })}`,
    code: async (more = {}, decision = {}) =>
      (await consent(server, client.address(more), decision)).searchParams.get("code"),
    exchange: (code, more = {}, at = server) =>
      post("token", { grant_type: "authorization_code", code, code_verifier, ...more }, at),
    refresh: (refresh_token, more = {}, at = server) =>
      post("token", { grant_type: "refresh_token", refresh_token, ...more }, at),
    logIn: async (more = {}, decision = {}) => (await client.exchange(await client.code(more, decision))).body,
  };
  return client;
}
