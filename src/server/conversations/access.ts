import { type Conversation, stateOnly } from "../../inbox/conversations/conversation.ts";
import { InboxError } from "../../inbox/error.ts";
import { needsControl, type RemoteAction } from "../../inbox/remote/machine-protocol.ts";
import type { Server } from "../context.ts";
import { isPerson, type Principal, TERMINAL_OWNER, teammateNameOf } from "../principal.ts";
import type { ServedConversation } from "./records.ts";

/** Decides who may see more of a conversation than its state, and who may act on it. */

function isOwner(principal: Principal, { machine }: ServedConversation): boolean {
  const owner = machine ? machine.owner : TERMINAL_OWNER;
  return isPerson(principal) && principal.owner === owner;
}

const hasControl = (principal: Principal, served: ServedConversation): boolean =>
  isOwner(principal, served) && served.machine?.control !== 0;

/** Whether its waits are someone else's. This decides only what is counted, so a name is enough. */
function isTeammates({ storage }: Server, principal: Principal, served: ServedConversation): boolean {
  if (storage.dialect !== "postgres" || isOwner(principal, served)) return false;
  return !isPerson(principal) || served.machine?.owner_name !== teammateNameOf(principal);
}

/** Why someone without control sees only the state, and what its owner can do about that. */
function reasonFor({ machine }: ServedConversation): string {
  if (!machine)
    return "Only a browser that was paired at the server's terminal (agent-inbox pair) can see and answer it.";
  return machine.control
    ? `Only the token that ${machine.name} is bound to, and a browser paired there (agent-inbox pair), can see and answer it.`
    : `${machine.name} sends only states, until its user runs agent-inbox connect --control there.`;
}

export function shownTo(server: Server, principal: Principal, served: ServedConversation): Conversation {
  if (hasControl(principal, served)) return served.conversation;
  const state = stateOnly(served.conversation);
  return isTeammates(server, principal, served)
    ? { ...state, isTeammates: true }
    : { ...state, readOnlyReason: reasonFor(served) };
}

/** Keeps one record for each id: the one that the reader has most right to, so that no other machine can hide theirs. */
export function oneForEachId(server: Server, principal: Principal, all: ServedConversation[]): ServedConversation[] {
  const rankOf = (served: ServedConversation): number =>
    4 * Number(hasControl(principal, served)) +
    2 * Number(!isTeammates(server, principal, served)) +
    Number(served.conversation.state !== "gone");
  const best = new Map<string, ServedConversation>();
  for (const served of all) {
    const other = best.get(served.conversation.id);
    if (!other || rankOf(served) > rankOf(other)) best.set(served.conversation.id, served);
  }
  return [...best.values()];
}

export function requireMayAct(server: Server, principal: Principal, served: ServedConversation, action: RemoteAction) {
  if (hasControl(principal, served)) return;
  // Putting a row away reaches no agent. On a personal server, every machine is that of the person at its terminal.
  const isServersPerson = server.storage.dialect === "sqlite" && principal.owner === TERMINAL_OWNER;
  if (!needsControl(action) && (isOwner(principal, served) || isServersPerson)) return;
  const isOthers = isTeammates(server, principal, served);
  throw new InboxError("forbidden", isOthers ? "That agent is a teammate's. Ask them." : reasonFor(served));
}
