import { SECOND } from "../inbox/limits.ts";
import type { Mailbox, MailboxTransaction } from "./context.ts";
import type { ImportedData } from "./import-file.ts";
import { isReserved } from "./names.ts";
import { storeMessage } from "./store-message.ts";
import { addEntry, signalTask } from "./task-rows.ts";

/** Writes what was read from an agent-mailbox-mcp database into this mailbox. */

/** Prefixes a reserved name. agent-mailbox-mcp lets any agent call itself `user`, which here means the person. */
const renamed = (name: string): string => (isReserved(name.toLowerCase()) ? `imported.${name}` : name);

/** Records an id as imported, and returns whether it was new. A second import therefore copies nothing twice. */
async function isNew({ team }: Mailbox, { sql }: MailboxTransaction, id: string): Promise<boolean> {
  const mark = sql
    .insertInto("mailbox_imports")
    .values({ team, id })
    .onConflict((conflict) => conflict.doNothing());
  return Boolean((await mark.executeTakeFirst()).numInsertedOrUpdatedRows);
}

/**
 * Copies agents, outstanding messages and open tasks in one transaction. agent-mailbox-mcp keeps a fetched message
 * outstanding for ever, so an expired one is skipped. An expired message that was never fetched becomes a dead letter.
 */
export function importMailbox(mailbox: Mailbox, data: ImportedData) {
  const { team, database } = mailbox;
  const entries = new Map(data.tasks.map(({ id }) => [id, [] as ImportedData["entries"]]));
  for (const entry of data.entries) entries.get(entry.task_id)?.push(entry);

  return database.write([], async (transaction) => {
    const counts = { agents: 0, messages: 0, tasks: 0, dead_letters: 0 };
    for (const { id, registered_at, last_active: active_at, ...card } of data.agents) {
      const agent = { team, name: renamed(id), card: JSON.stringify(card), registered_at, active_at, seen_at: 0 };
      const added = transaction.sql
        .insertInto("mailbox_agents")
        .values(agent)
        .onConflict((conflict) => conflict.doNothing());
      counts.agents += Number((await added.executeTakeFirst()).numInsertedOrUpdatedRows);
    }

    for (const { id, status, expires_at, ...outgoing } of data.messages) {
      const until = expires_at ?? Date.now() + mailbox.ttlSeconds * SECOND;
      const isExpired = until <= Date.now();
      if ((isExpired && status === "delivered") || !(await isNew(mailbox, transaction, `${id} ${outgoing.created_at}`)))
        continue;
      const names = { sender: renamed(outgoing.sender), recipient: renamed(outgoing.recipient) };
      const ttl_seconds = (until - outgoing.created_at) / SECOND;
      const { isDuplicate, isDeadLetter } = await storeMessage(
        mailbox,
        transaction,
        { ...outgoing, ...names, ttl_seconds },
        "dead-letter",
      );
      if (!isDuplicate) counts[isExpired || isDeadLetter ? "dead_letters" : "messages"]++;
    }

    for (const old of data.tasks) {
      if (!(await isNew(mailbox, transaction, old.id))) continue;
      const names = { from_agent: renamed(old.from_agent), to_agent: renamed(old.to_agent) };
      const task = {
        ...old,
        ...names,
        team,
        came_by_a2a: 0,
        metadata: database.cipher.seal(JSON.stringify(old.metadata)),
      };
      await transaction.sql.insertInto("mailbox_tasks").values(task).execute();
      for (const { task_id, created_at, ...entry } of entries.get(old.id) ?? []) {
        await addEntry(mailbox, transaction, task, entry, created_at);
      }
      signalTask(mailbox, transaction, task);
      counts.tasks++;
    }
    return counts;
  });
}
