import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ProjectList } from "../src/inbox/interaction/project-list.ts";
import { callerAs, type Session } from "./session.ts";

interface SessionList {
  list: ProjectList;
  ctx: ExtensionContext;
}

const lists = new WeakMap<Session, SessionList>();

/** The selection, drafts and undo stack that the picker, the widget and the commands share. */
export function listOf(session: Session, ctx: ExtensionContext): ProjectList {
  const entry: SessionList = lists.get(session) ?? {
    ctx,
    list: new ProjectList({
      caller: () => callerAs(session, entry.ctx, "person"),
      onStored(inbox) {
        session.inbox = inbox;
      },
      isWatched: () => session.isPicking,
      now: Date.now,
    }),
  };
  // pi throws at any use of a context from before a new session.
  entry.ctx = ctx;
  lists.set(session, entry);
  return entry.list;
}
