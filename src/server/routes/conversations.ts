import { compress } from "hono/compress";
import * as z from "zod";
import { type Conversation, isConversationId } from "../../inbox/conversations/conversation.ts";
import { InboxError } from "../../inbox/error.ts";
import { MACHINE_HEADER, type RemoteAction, SYNC_PATH, unshiftAction } from "../../inbox/remote/machine-protocol.ts";
import { CLOCK_HEADER } from "../../inbox/remote/remote-api.ts";
import { requires } from "../authenticate.ts";
import type { HttpContext, Module, Server } from "../context.ts";
import { oneForEachId, requireMayAct, shownTo } from "../conversations/access.ts";
import { machineActionsFeed, sendToMachine } from "../conversations/action-queue.ts";
import { isAway, machineIdOf, syncMachine } from "../conversations/machines.ts";
import { areWaitsServed, conversationsFeed, localStoreOf, readConversations } from "../conversations/records.ts";
import { CONVERSATION_ACTION, MACHINE_SECRET, SYNC } from "../conversations/requests.ts";
import { CONVERSATIONS, type MachineRow, recordsTopic } from "../conversations/tables.ts";
import { bodyOf, parse } from "../refusal.ts";
import { revisionOf } from "../revision.ts";

/** The routes that show what each agent is doing, take its owner's answers, and keep connected machines in step. */

const ONLY = z.literal("waits").optional();

async function find({ var: { server, principal } }: HttpContext, id: string) {
  const found = isConversationId(id) ? await readConversations(server, principal.team, { id }) : [];
  return oneForEachId(server, principal, found)[0];
}

/** Each record with its revision, or its revision alone if that is in `known`. A busy agent then costs a phone one record. */
function withoutKnown(records: Conversation[], known: string): (number | (Conversation & { revision: number }))[] {
  const revisions = new Set(known.split(",").map(Number));
  return records.map((record) => {
    const revision = revisionOf(record);
    return revisions.has(revision) ? revision : { ...record, revision };
  });
}

/** Dismissing deletes the copy. If the machine comes back with that conversation, it sends it again. */
async function actOnSilentMachine({ storage }: Server, machine: MachineRow, id: string, { type }: RemoteAction) {
  if (type === "ring") return false;
  if (type !== "dismiss") {
    throw new InboxError("conflict", `${machine.name} is off or out of reach, so nothing was changed.`);
  }
  await (await storage.use(CONVERSATIONS)).write([], async ({ sql, signal }) => {
    const copies = sql.deleteFrom("conversation_records").where("team", "=", machine.team);
    await copies.where("machine", "=", machine.id).where("id", "=", id).execute();
    signal(recordsTopic(machine.team));
  });
  return true;
}

export const conversations: Module = {
  routes(app, server) {
    app.get("/api/conversations", requires("read"), compress({ encoding: "gzip" }), async (c) => {
      const { principal } = c.var;
      const only = parse(ONLY, c.req.query("only"));
      // A machine has its own records already, and newer.
      const asker = machineIdOf(c.req.header(MACHINE_HEADER) ?? "");
      const all = (await readConversations(server, principal.team, { only })).filter(
        ({ machine }) => machine?.id !== asker,
      );
      const shown = oneForEachId(server, principal, all).map((served) => shownTo(server, principal, served));
      c.header(CLOCK_HEADER, `${Date.now()}`);
      const wanted = shown.filter(({ isTeammates }) => !(only && isTeammates));
      const known = c.req.query("known");
      return c.json(known === undefined ? wanted : withoutKnown(wanted, known));
    });

    app.post("/api/conversations/:id/actions", requires("person"), async (c) => {
      const { principal } = c.var;
      const [{ action }, id] = [await bodyOf(c, CONVERSATION_ACTION), c.req.param("id")];
      const served = await find(c, id);
      if (!served) throw new InboxError("not-found", "That agent has exited. Look at the list again.");
      requireMayAct(server, principal, served, action);
      const { machine } = served;
      if (!machine) {
        const change = await localStoreOf(server, principal.team).dispatch(id, action, { role: "person" });
        return c.json(change, 200, { [CLOCK_HEADER]: `${Date.now()}` });
      }
      const isChanged = isAway(machine)
        ? await actOnSilentMachine(server, machine, id, action)
        : await sendToMachine(server, machine, id, unshiftAction(action, machine.clock_offset));
      const after = await find(c, id);
      const conversation = after && shownTo(server, principal, after);
      return c.json({ conversation, isChanged }, 200, { [CLOCK_HEADER]: `${Date.now()}` });
    });

    app.post(SYNC_PATH, requires("read", "write"), async (c) => {
      if (!areWaitsServed())
        throw new InboxError("not-found", "AGENT_INBOX_WAITS=0 has turned this off on the server.");
      const machineId = machineIdOf(parse(MACHINE_SECRET, c.req.header(MACHINE_HEADER)));
      return c.json(await syncMachine(server.storage, c.var.principal, machineId, await bodyOf(c, SYNC)));
    });
  },

  feeds: [conversationsFeed, machineActionsFeed],
};
