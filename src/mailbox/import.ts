import { SECOND } from "../inbox/limits.ts";
import type { Change, Mailbox } from "./context.ts";
import { isReserved } from "./names.ts";
import type { PeerData } from "./peer-database.ts";
import { post } from "./post.ts";
import { addEntry, announceTask } from "./task.ts";

/** There, any agent could call itself `user`. Here that would be the person's voice. */
const renamed = (name: string): string => (isReserved(name.toLowerCase()) ? `imported.${name}` : name);

/** True the first time that this thing is met, so that importing again brings nothing back. */
async function isNew({ team }: Mailbox, { sql }: Change, id: string): Promise<boolean> {
  const mark = sql
    .insertInto("mailbox_imports")
    .values({ team, id })
    .onConflict((conflict) => conflict.doNothing());
  return Boolean((await mark.executeTakeFirst()).numInsertedOrUpdatedRows);
}

/**
 * Copies agents, outstanding messages and open tasks, all or none. There a fetched message stays outstanding for ever,
 * so one is copied only until its time is up; an unread one whose time is up becomes a dead letter.
 */
export function importPeer(mailbox: Mailbox, data: PeerData) {
  const { team, database } = mailbox;
  const entries = new Map(data.tasks.map(({ id }) => [id, [] as PeerData["entries"]]));
  for (const entry of data.entries) entries.get(entry.task_id)?.push(entry);

  return database.write([], async (change) => {
    const counts = { agents: 0, messages: 0, tasks: 0, dead_letters: 0 };
    for (const { id, registered_at, last_active: active_at, ...card } of data.agents) {
      const agent = { team, name: renamed(id), card: JSON.stringify(card), registered_at, active_at, seen_at: 0 };
      const added = change.sql
        .insertInto("mailbox_agents")
        .values(agent)
        .onConflict((conflict) => conflict.doNothing());
      counts.agents += Number((await added.executeTakeFirst()).numInsertedOrUpdatedRows);
    }

    for (const { id, status, expires_at, ...letter } of data.messages) {
      const until = expires_at ?? Date.now() + mailbox.ttlSeconds * SECOND;
      const isLapsed = until <= Date.now();
      if ((isLapsed && status === "delivered") || !(await isNew(mailbox, change, `${id} ${letter.created_at}`)))
        continue;
      const names = { sender: renamed(letter.sender), recipient: renamed(letter.recipient) };
      const ttl_seconds = (until - letter.created_at) / SECOND;
      const { isDuplicate, isBuried } = await post(mailbox, change, { ...letter, ...names, ttl_seconds }, "bury");
      if (!isDuplicate) counts[isLapsed || isBuried ? "dead_letters" : "messages"]++;
    }

    for (const old of data.tasks) {
      if (!(await isNew(mailbox, change, old.id))) continue;
      const names = { from_agent: renamed(old.from_agent), to_agent: renamed(old.to_agent) };
      const task = {
        ...old,
        ...names,
        team,
        came_by_a2a: 0,
        metadata: database.cipher.seal(JSON.stringify(old.metadata)),
      };
      await change.sql.insertInto("mailbox_tasks").values(task).execute();
      for (const { task_id, created_at, ...entry } of entries.get(old.id) ?? []) {
        await addEntry(mailbox, change, task, entry, created_at);
      }
      announceTask(mailbox, change, task);
      counts.tasks++;
    }
    return counts;
  });
}
