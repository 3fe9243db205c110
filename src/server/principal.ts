import type { Actor, Agent } from "../inbox/actor.ts";

export const SCOPES = {
  read: "see items and messages",
  write: "ask, send and close as an agent",
  directory: "see which agents are online, and none of their messages",
  person: "answer as you, and manage access",
} as const;

export type Scope = keyof typeof SCOPES;
export const ALL_SCOPES = Object.keys(SCOPES) as Scope[];

/** Whoever a credential stands for, whatever kind of credential it is. */
export interface Principal {
  /** Names the credential, and is no secret. Whatever revokes it signals `revocationOf(id)`. */
  id: string;
  team: string;
  /** An agent's name, or a device's. */
  subject: string;
  /** The person whom a paired device belongs to. */
  teammate?: string;
  scopes: Scope[];
  expiresAt: number;
}

export const revocationOf = (id: string): string => `revoked:${id}`;

export const isPerson = ({ scopes }: Pick<Principal, "scopes">): boolean => scopes.includes("person");

/** The name that a team server records for this person's answers. All their devices share it. */
export const teammateNameOf = ({ teammate, subject }: Principal): string => teammate ?? subject;

/** What a caller may say about itself. These are labels: the server opens no path that is in them. */
export type Whereabouts = Pick<Agent, "conversation" | "subagent" | "checkout" | "checkoutId" | "branch">;

/** The credential alone decides the role and the name. */
export function actorOf(principal: Principal, from: Whereabouts = {}): Actor {
  const { conversation, subagent, checkout, checkoutId, branch } = from;
  const place = { checkout, checkoutId, branch };
  return isPerson(principal)
    ? { role: "person", ...place }
    : { role: "agent", host: principal.subject, isAuthenticated: true, conversation, subagent, ...place };
}
