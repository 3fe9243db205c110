import { generateKeyPairSync } from "node:crypto";
import { type Configuration, errors, type JWK, Provider } from "oidc-provider";
import type { Database } from "../../database/database.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../inbox/limits.ts";
import { excerpt } from "../../inbox/text.ts";
import type { Server } from "../context.ts";
import { isResource, MCP_PATH } from "../mcp/resource.ts";
import { hashOf, newSecret } from "../tokens.ts";
import { adapterFor } from "./adapter.ts";
import { createDocumentFetcher } from "./client-documents.ts";
import { CLIENT_SCOPES, LOGIN_MS } from "./grants.ts";
import { CONSENT_PATH, ENDPOINTS, issuerOf } from "./paths.ts";
import { OAUTH, type OAuthTables } from "./tables.ts";

/** Configures oidc-provider as an OAuth 2.1 authorization server for MCP clients. */

const LIFETIMES = {
  AccessToken: HOUR / SECOND,
  AuthorizationCode: MINUTE / SECOND,
  /** This is the lifetime until its first token is issued. Each token extends it. */
  Grant: LOGIN_MS / SECOND,
  IdToken: HOUR / SECOND,
  Interaction: LOGIN_MS / SECOND,
  RefreshToken: (30 * DAY) / SECOND,
  Session: MINUTE / SECOND,
};

const OFF = { enabled: false };

/** Reads the signing and cookie keys, which all processes share. The first process that needs them creates them. */
async function keysIn({ write, cipher }: Database<OAuthTables>): Promise<{ signing: JWK; cookies: string }> {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const fresh = JSON.stringify({ signing: privateKey.export({ format: "jwk" }), cookies: newSecret() });
  const { value } = await write(["oauth keys"], async ({ sql }) => {
    const row = { name: "provider", value: cipher.seal(fresh) };
    await sql
      .insertInto("oauth_keys")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return sql.selectFrom("oauth_keys").select("value").where("name", "=", row.name).executeTakeFirstOrThrow();
  });
  return JSON.parse(cipher.open(value));
}

const CLIENTS: Configuration = {
  clientAuthMethods: ["none", "client_secret_basic", "client_secret_post", "private_key_jwt"],
  clientBasedCORS: () => false,
  clientDefaults: { grant_types: ["authorization_code", "refresh_token"], id_token_signed_response_alg: "ES256" },
  sectorIdentifierUriValidate: () => false,
  extraClientMetadata: {
    properties: ["application_type"],
    validator(_context, _key, _value, metadata) {
      // A native client's loopback redirect may change its port, and any other has to be encrypted.
      metadata.application_type = "native";
      // A scope that was kept from registration would stop the client from ever asking for more.
      metadata.scope = undefined;
    },
  },
};

const LOGINS: Configuration = {
  responseTypes: ["code"],
  pkce: { required: () => true },
  scopes: [...CLIENT_SCOPES],
  extraParams: {
    /** Fills in the requested scopes. A client that does not ask for `read` is taken to ask for both. */
    scope({ oidc: { params = {} } }, asked = "") {
      const scopes = asked.split(" ").filter(Boolean);
      const implied = scopes.includes("read") ? [] : CLIENT_SCOPES;
      params.scope = [...new Set([...implied, ...scopes])].join(" ");
    },
  },
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  expiresWithSession: () => false,
  // Always issue one. MCP clients do not ask for offline_access with prompt=consent, as OpenID requires.
  issueRefreshToken: (_, client) => client.grantTypeAllowed("refresh_token"),
  rotateRefreshToken: true,
  ttl: LIFETIMES,
  routes: ENDPOINTS,
  renderError(context, { error, error_description = error }) {
    context.type = "text";
    context.body = `agent-inbox cannot go on with this login (${excerpt(error_description, 200)}). Start it again from your agent.\n`;
  },
};

/** Creates the authorization server. Each process has its own, and all their state is in the database. */
export async function createProvider(server: Server): Promise<Provider> {
  const database = await server.storage.use(OAUTH);
  const keys = await keysIn(database);
  const issuer = issuerOf(server);
  const documents = createDocumentFetcher(process.env.AGENT_INBOX_CLIENT_HOSTS);

  const provider = new Provider(issuer, {
    ...CLIENTS,
    ...LOGINS,
    adapter: (model) => adapterFor(server.storage, database, model),
    jwks: { keys: [keys.signing] },
    cookies: {
      keys: [keys.cookies],
      names: { session: "agent-inbox-oauth", interaction: "agent-inbox-login", resume: "agent-inbox-resume" },
    },
    fetch: documents.fetch,
    interactions: { url: (_, { uid }) => `${issuer}${CONSENT_PATH}/${uid}` },
    features: {
      clientIdMetadataDocument: documents.isEnabled ? { enabled: true, ack: "draft-03" } : OFF,
      registration: { enabled: true, issueRegistrationAccessToken: false },
      revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
      resourceIndicators: {
        enabled: true,
        defaultResource: () => issuer + MCP_PATH,
        useGrantedResource: () => true,
        getResourceServerInfo(_, resource) {
          if (isResource(server, resource)) return { scope: CLIENT_SCOPES.join(" "), accessTokenFormat: "opaque" };
          throw new errors.InvalidTarget(`the only resource here is ${issuer}${MCP_PATH}`);
        },
      },
      devInteractions: OFF,
      dPoP: OFF,
      pushedAuthorizationRequests: OFF,
      rpInitiatedLogout: OFF,
      userinfo: OFF,
    },
  });

  provider.proxy = true;
  provider.Client.prototype.compareClientSecret = function (given) {
    return hashOf(given) === this.clientSecret;
  };
  return provider.on("server_error", (_, error) => server.report(error));
}
