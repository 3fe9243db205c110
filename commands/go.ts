/** The `go` verb: works out which conversation is meant, and takes the person there. */
import type { Conversation } from "../src/inbox/conversations/conversation.ts";
import { goTo } from "../src/inbox/conversations/go.ts";
import { InboxError } from "../src/inbox/error.ts";
import { timeOf } from "../src/inbox/item.ts";
import { listAllProjects, requireItem } from "../src/inbox/store.ts";
import { askerIn } from "../src/inbox/view/agents.ts";
import { waitingIn } from "../src/inbox/view/list-contents.ts";
import { isCounted, waitsIn } from "../src/inbox/view/waits.ts";
import { findAgent, listAgents, noSuchAgent } from "./agent-verbs.ts";
import { type CommandCaller, mayBeAgent, requirePerson } from "./caller.ts";
import { parseTarget, refuseExtra, startsWithNumber } from "./grammar.ts";
import { addressedBy, namesProject } from "./other-project.ts";
import { conversationWithPrompt, startsWithPromptId } from "./prompt-verbs.ts";
import type { CommandReply } from "./reply.ts";
import type { ReplyFormat } from "./reply-format.ts";

/** Of the other agents on this machine, the one that has been blocked longest. Failing that, the oldest other item or finished turn. */
async function longestWaiting(caller: CommandCaller): Promise<Conversation | undefined> {
  const here = (await listAgents(caller)).filter(
    ({ machine, isTeammates, state, hostId }) =>
      !machine && !isTeammates && state !== "gone" && hostId !== caller.host.hostId,
  );
  const items = (await listAllProjects(caller)).flatMap(({ inbox }) => (inbox ? waitingIn(inbox, Date.now()) : []));
  const waits = [
    ...waitsIn(here).map((wait) => ({
      conversation: wait.conversation,
      since: wait.since,
      isBlocked: isCounted(wait),
    })),
    ...items.map((item) => ({
      conversation: askerIn(here, item),
      since: item.createdAt,
      isBlocked: Boolean(item.blocking),
    })),
  ];
  return waits
    .filter(({ conversation }) => conversation)
    .sort((a, b) => Number(b.isBlocked) - Number(a.isBlocked) || timeOf(a.since) - timeOf(b.since))[0]?.conversation;
}

async function askerOfItem(from: CommandCaller, named: string, format: ReplyFormat): Promise<Conversation> {
  const { caller, typed } = await addressedBy(from, named);
  const { n, words } = parseTarget(typed, format.ownCommand("go 3"));
  refuseExtra(words, format.ownCommand("go 3"));
  const asker = askerIn(await caller.host.conversations.list(), await requireItem(caller, n));
  if (!asker) throw new InboxError("not-found", `No conversation that is known here asked for item ${n}.`);
  return asker;
}

async function conversationNamed(caller: CommandCaller, name: string, format: ReplyFormat): Promise<Conversation> {
  const agent = findAgent(await listAgents(caller), name);
  if (agent) return agent;
  if (startsWithNumber(name) || namesProject(name)) return askerOfItem(caller, name, format);
  if (startsWithPromptId(name)) return conversationWithPrompt(caller, name.toLowerCase());
  throw noSuchAgent(caller, format);
}

export async function go(caller: CommandCaller, typed: string, format: ReplyFormat): Promise<CommandReply> {
  // A tmux key binding has no terminal, and so counts as a script.
  if (mayBeAgent(caller)) requirePerson(caller, "go to an agent");
  const { host } = caller;
  const name = typed.trim();
  const conversation = name ? await conversationNamed(caller, name, format) : await longestWaiting(caller);
  if (!conversation) return { text: `No ${host.hostId ? "other " : ""}agent on this machine is waiting on you.` };
  if (conversation.hostId === host.hostId) return { text: "That is this conversation." };
  const result = await goTo(await host.goHost(), host.conversations, conversation);
  return {
    text: format.text(result.text),
    isPrivate: true,
    went: { conversation, result },
    publicText: result.type === "switched" ? result.text : undefined,
  };
}
