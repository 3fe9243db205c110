/** Holds the selection, drafts and undo stack that pi's picker, widget and commands share. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationIdOf } from "../src/inbox/conversations/conversation.ts";
import { goTo } from "../src/inbox/conversations/go.ts";
import { ProjectList } from "../src/inbox/interaction/project-list.ts";
import { localGoHost } from "../src/local/go.ts";
import { callerAs, HOST, type Session } from "./session.ts";

interface SessionList {
  list: ProjectList;
  ctx: ExtensionContext;
  /** Absent once the session has ended, when pi throws at any use of `ctx`. */
  onAgentsChanged?: () => void;
}

const lists = new WeakMap<Session, SessionList>();

/** The selection, drafts and undo stack that the picker, the widget and the commands share. */
export function listOf(session: Session, ctx: ExtensionContext): ProjectList {
  const entry: SessionList = lists.get(session) ?? {
    ctx,
    list: new ProjectList({
      caller: () => callerAs(session, entry.ctx, "person"),
      inbox: () => session.inbox,
      onStored(inbox) {
        session.inbox = inbox;
      },
      isWatched: () => session.isPicking,
      conversationStore: async () => session.conversations,
      ownConversationId: async () => conversationIdOf({ host: HOST, hostId: entry.ctx.sessionManager.getSessionId() }),
      goTo: async (conversation) => (await goTo(localGoHost(), session.conversations, conversation)).text,
      onAgentsChanged: () => entry.onAgentsChanged?.(),
      onAnswerUnused: (text) => entry.onAgentsChanged && entry.ctx.ui.notify(text, "warning"),
      now: Date.now,
    }),
  };
  // pi throws at any use of a context from before a new session.
  entry.ctx = ctx;
  lists.set(session, entry);
  return entry.list;
}

/** Sets what redraws the other conversations' rows, or with nothing stops all drawing for them. */
export function setAgentsListener(session: Session, listener: (() => void) | undefined): void {
  const entry = lists.get(session);
  if (entry) entry.onAgentsChanged = listener;
}
