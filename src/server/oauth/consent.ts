import type Provider from "oidc-provider";
import * as z from "zod";
import { InboxError } from "../../inbox/error.ts";
import { excerpt } from "../../inbox/text.ts";
import { boundName } from "../../mailbox/arguments.ts";
import { isReserved } from "../../mailbox/names.ts";
import { isLoopback } from "../address.ts";
import type { Exchange } from "../context.ts";
import type { Scope } from "../principal.ts";
import { bodyOf } from "../refusal.ts";
import { listTokens } from "../tokens.ts";
import { CLIENT_SCOPES, listGrants, recordApproval } from "./grants.ts";

/** What the person is asked to approve. */
export interface Login {
  /** The client's own claim. */
  clientName: string;
  /** The host that serves its metadata document, and so vouches for that name. */
  publisher?: string;
  /** Where the code goes. Whoever is there gets the access. */
  destination: string;
  scopes: Scope[];
  /** A name for the agent, that no other credential has. */
  name: string;
}

const DECISION = z.discriminatedUnion("isApproved", [
  z.object({ isApproved: z.literal(false) }),
  z.object({ isApproved: z.literal(true), name: z.string().max(256), canWrite: z.boolean().default(true) }),
]);

export type Decision = z.input<typeof DECISION>;

function destinationOf(redirect: URL): string {
  if (!/^https?:$/.test(redirect.protocol)) return `the app for ${redirect.protocol}// links`;
  return isLoopback(redirect) ? "a program on this computer" : redirect.host;
}

/** Two agents under one name would read each other's messages, so that is never the suggestion. */
async function suggestName({ var: { server, principal } }: Exchange, clientName: string): Promise<string> {
  const held = [
    ...(await listGrants(server.storage, principal.team)),
    ...(await listTokens(server.storage, principal.team)),
  ];
  const words = clientName
    .toLowerCase()
    .replace(/\(.*/, "")
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-").slice(0, 32) ?? "agent";
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!isReserved(name) && !held.some(({ subject }) => subject === name)) return name;
  }
}

/**
 * The login that this browser began, known by the provider's cookie. A link to one that began elsewhere finds nothing,
 * so nobody can have the person approve a login and then collect its code themselves.
 */
async function pendingIn(c: Exchange, provider: Provider) {
  const interaction = await provider.interactionDetails(c.env.incoming, c.env.outgoing).catch((error: Error) => {
    if (error.name !== "SessionNotFound") throw error;
  });
  const isOpen = interaction && interaction.uid === c.req.param("uid") && !interaction.result;
  const client = isOpen && (await provider.Client.find(String(interaction.params.client_id)));
  if (!client) {
    const message = "This login is over, or began in another browser. Start it again from your agent.";
    throw new InboxError("not-found", message);
  }
  const { scope, redirect_uri, resource } = interaction.params as {
    scope: string;
    redirect_uri: string;
    resource: string | string[];
  };
  const asked = scope.split(" ");
  const clientName = excerpt(client.clientName ?? "", 80) || "A client with no name";
  const login: Login = {
    clientName,
    publisher: URL.parse(client.clientId)?.host,
    destination: excerpt(destinationOf(new URL(redirect_uri)), 300),
    scopes: CLIENT_SCOPES.filter((each) => asked.includes(each)),
    name: await suggestName(c, client.clientName ? clientName : ""),
  };
  return { login, asked, clientId: client.clientId, resources: [resource].flat() };
}

export const describeLogin = async (c: Exchange, provider: Provider): Promise<Login> =>
  (await pendingIn(c, provider)).login;

/** Takes the person's decision, and returns the address that carries it back to the client. */
export async function decide(c: Exchange, provider: Provider): Promise<string> {
  const { server, principal } = c.var;
  const decision = await bodyOf(c, DECISION);
  const { login, asked, clientId, resources } = await pendingIn(c, provider);
  const finish = provider.interactionResult.bind(provider, c.env.incoming, c.env.outgoing);
  if (!decision.isApproved) return finish({ error: "access_denied", error_description: "The user said no." });

  const subject = boundName(decision.name) ?? login.name;
  const scopes = login.scopes.filter((scope) => scope !== "write" || decision.canWrite);
  const withheld = login.scopes.filter((scope) => !scopes.includes(scope));
  const accountId = `${subject}@${principal.team}`;
  const grant = new provider.Grant({ accountId, clientId });
  grant.addOIDCScope([...scopes, ...asked.filter((scope) => scope === "openid")].join(" "));
  for (const resource of resources) grant.addResourceScope(resource, scopes.join(" "));
  for (const scope of withheld) {
    grant.rejectOIDCScope(scope);
    for (const resource of resources) grant.rejectResourceScope(resource, scope);
  }

  const id = await grant.save();
  const { clientName, destination } = login;
  await recordApproval(server.storage, clientId, {
    id,
    team: principal.team,
    subject,
    scopes,
    clientName,
    destination,
  });
  return finish({ login: { accountId, remember: false }, consent: { grantId: id } });
}
