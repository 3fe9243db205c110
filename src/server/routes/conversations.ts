import { compress } from "hono/compress";
import { areWaitsOn, type Conversation, stateOnly } from "../../inbox/conversations/conversation.ts";
import { type LiveConversationStore, NO_CONVERSATIONS } from "../../inbox/conversations/store.ts";
import { InboxError } from "../../inbox/error.ts";
import { LOCAL_TEAM } from "../../inbox/team.ts";
import { openLocalConversations } from "../../local/conversations.ts";
import { requires } from "../authenticate.ts";
import type { Module, Server } from "../context.ts";
import { CONVERSATION_ACTION } from "../conversations/actions.ts";
import { isPerson, type Principal, TERMINAL_OWNER } from "../principal.ts";
import { bodyOf } from "../refusal.ts";
import { revisionOf } from "../revision.ts";

/** The routes under `/api/conversations`, which show what each agent is doing and take its owner's answers. */

const NOT_OWNER =
  "Only a browser that was paired at this machine's terminal, with agent-inbox pair, can see and answer it.";

const stores = new WeakMap<Server, LiveConversationStore>();

function storeOf(server: Server, team: string): LiveConversationStore {
  const isServed = server.storage.dialect === "sqlite" && team === LOCAL_TEAM;
  if (!isServed || !areWaitsOn(process.env.AGENT_INBOX_WAITS)) return NO_CONVERSATIONS;
  const store = stores.get(server) ?? openLocalConversations();
  stores.set(server, store);
  return store;
}

const isOwner = (principal: Principal): boolean => isPerson(principal) && principal.owner === TERMINAL_OWNER;

const seenBy = (principal: Principal, conversation: Conversation): Conversation =>
  isOwner(principal) ? conversation : { ...stateOnly(conversation), readOnlyReason: NOT_OWNER };

export const conversations: Module = {
  routes(app, server) {
    app.get("/api/conversations", requires("read"), compress({ encoding: "gzip" }), async (c) => {
      const { principal } = c.var;
      return c.json((await storeOf(server, principal.team).list()).map((each) => seenBy(principal, each)));
    });

    app.post("/api/conversations/:id/actions", requires("person"), async (c) => {
      const { principal } = c.var;
      const { action } = await bodyOf(c, CONVERSATION_ACTION);
      const [store, id] = [storeOf(server, principal.team), c.req.param("id")];
      if (!(await store.read(id))) throw new InboxError("not-found", "That agent has exited. Look at the list again.");
      if (!isOwner(principal)) throw new InboxError("forbidden", NOT_OWNER);
      return c.json(await store.dispatch(id, action, { role: "person" }));
    });
  },

  feeds: [
    {
      name: "conversations",
      scope: "read",
      revisions: async (server, team) => ({ all: revisionOf(await storeOf(server, team).list()) }),
      watch: (server, team, onChange) => storeOf(server, team).watch(() => onChange()),
    },
  ],
};
