import type { InteractionResults, Provider } from "oidc-provider";
import * as z from "zod";
import { InboxError } from "../../inbox/error.ts";
import { excerpt } from "../../inbox/text.ts";
import { boundName } from "../../mailbox/arguments.ts";
import { isLoopback } from "../address.ts";
import type { HttpContext } from "../context.ts";
import type { Scope } from "../principal.ts";
import { bodyOf } from "../refusal.ts";
import { CLIENT_SCOPES, recordApproval } from "./grants.ts";
import { namesInUse, suggestName } from "./names.ts";

/** The server side of the consent page: describes a pending OAuth login, and records the person's decision. */

/** What the person is asked to approve. */
export interface Login {
  /** The name that the client gives itself, which nothing verifies. */
  clientName: string;
  /** The host that serves its metadata document, and so vouches for that name. */
  publisher?: string;
  /** Where the authorization code is sent. Whoever receives it gets the access. */
  destination: string;
  scopes: Scope[];
  /** A name for the agent, that no other agent has. */
  name: string;
}

const DECISION = z.discriminatedUnion("isApproved", [
  z.object({ isApproved: z.literal(false) }),
  z.object({
    isApproved: z.literal(true),
    name: z.string().max(256),
    canWrite: z.boolean().default(true),
    /** The person knows that the name is in use, and means the client to get that agent's messages. */
    canReuseName: z.boolean().default(false),
  }),
]);

export type ConsentDecision = z.input<typeof DECISION>;

function destinationOf(redirect: URL): string {
  if (!/^https?:$/.test(redirect.protocol)) return `the app for ${redirect.protocol}// links`;
  return isLoopback(redirect) ? "a program on this computer" : redirect.host;
}

const loginIsOver = (): InboxError =>
  new InboxError("not-found", "This login is over, or began in another browser. Start it again from your agent.");

/**
 * Finds the login that this browser began, by the provider's cookie. A link to a login that began elsewhere finds
 * nothing, so nobody can have the person approve a login and then collect its code themselves.
 */
async function pendingIn(c: HttpContext, provider: Provider) {
  const interaction = await provider.interactionDetails(c.env.incoming, c.env.outgoing).catch((error: Error) => {
    if (error.name !== "SessionNotFound") throw error;
  });
  const isOpen = interaction && interaction.uid === c.req.param("uid");
  const client = isOpen && (await provider.Client.find(String(interaction.params.client_id)));
  if (!client) throw loginIsOver();
  const { scope, redirect_uri, resource } = interaction.params as {
    scope: string;
    redirect_uri: string;
    resource: string | string[];
  };
  const asked = scope.split(" ");
  const clientName = excerpt(client.clientName ?? "", 80) || "A client with no name";
  const inUse = await namesInUse(c.var.server, c.var.principal.team);
  const login: Login = {
    clientName,
    publisher: URL.parse(client.clientId)?.host,
    destination: excerpt(destinationOf(new URL(redirect_uri)), 300),
    scopes: CLIENT_SCOPES.filter((each) => asked.includes(each)),
    name: suggestName(client.clientName ? clientName : "", inUse),
  };
  return { interaction, inUse, login, asked, clientId: client.clientId, resources: [resource].flat() };
}

export async function describeLogin(c: HttpContext, provider: Provider): Promise<Login> {
  const { interaction, login } = await pendingIn(c, provider);
  if (interaction.result) throw loginIsOver();
  return login;
}

/** Takes the person's decision, and returns the address that carries it back to the client. */
export async function decide(c: HttpContext, provider: Provider): Promise<string> {
  const { server, principal } = c.var;
  const decision = await bodyOf(c, DECISION);
  const { interaction, inUse, login, asked, clientId, resources } = await pendingIn(c, provider);
  if (interaction.result) {
    // The same decision comes again when its reply was lost. Any other is too late.
    if (interaction.result.decision === JSON.stringify(decision)) return interaction.returnTo;
    throw loginIsOver();
  }
  const finish = (result: InteractionResults) =>
    provider.interactionResult(c.env.incoming, c.env.outgoing, { ...result, decision: JSON.stringify(decision) });
  if (!decision.isApproved) return finish({ error: "access_denied", error_description: "The user said no." });

  const subject = boundName(decision.name) ?? login.name;
  if (inUse.has(subject) && !decision.canReuseName) {
    const message = `Another agent is called ${subject}, and this client would take its messages. Pick another name, or tick that it replaces that agent.`;
    throw new InboxError("conflict", message);
  }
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
