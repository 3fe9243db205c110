import { randomUUID } from "node:crypto";
import type { TaskPushNotificationConfig } from "@a2a-js/sdk";
import { parse } from "../../arguments/parse.ts";
import type { AnyTables } from "../../database/database.ts";
import { InboxError } from "../../inbox/error.ts";
import { DAY } from "../../inbox/limits.ts";
import { type Mailbox, scoped } from "../../mailbox/context.ts";
import { requireTask } from "../../mailbox/task-rows.ts";
import { deleteSubscription, enqueue, updateSubscription } from "../webhooks/outbox.ts";
import { dueNow, insert, type Subscriber, visibleTo } from "../webhooks/subscriptions.ts";
import { outboxOf, WEBHOOKS, type Webhooks } from "../webhooks/tables.ts";
import { checkedUrl } from "../webhooks/target.ts";
import { recordMailboxEvents } from "../webhooks/triggers.ts";
import type { PushConfig } from "./notification.ts";
import { REQUESTS } from "./requests.ts";

/** Stores A2A push configs. The webhooks' outbox delivers their notifications. */

const MAX_PER_TASK = 10;
const LIFETIME_MS = 90 * DAY;

export async function checkedConfig(config: TaskPushNotificationConfig, version: string): Promise<PushConfig> {
  const { id, url, token, ...login } = parse(REQUESTS.config, { ...config.authentication, ...config });
  if (login.credentials && !login.scheme) {
    throw new InboxError("invalid", "The push config's credentials have no scheme. Give one, such as Bearer.");
  }
  return { ...config, id, token, authentication: config.authentication && login, url: await checkedUrl(url), version };
}

/** Opens one caller's push configs. Each is stored as a webhook subscription. */
export async function openConfigs(who: Subscriber, mailbox: Mailbox) {
  const database = await who.storage.use(WEBHOOKS);
  async function configsIn(sql: Webhooks["read"], taskId: string) {
    const task = await requireTask(mailbox, sql as AnyTables, taskId);
    const rows = await visibleTo(who, sql).where("task_id", "=", taskId).orderBy("id").execute();
    return {
      task,
      all: rows.map((row) => ({ row, config: JSON.parse(database.cipher.open(row.target)) as PushConfig })),
    };
  }

  return {
    list: async (taskId: string) => (await configsIn(database.read, taskId)).all.map(({ config }) => config),

    /**
     * Stores a config, and queues the task's current state as its first push. The task's lock ensures that no change is
     * missed. Clients repeat their config with every message, so one for the same URL keeps its queue.
     */
    async set(given: PushConfig): Promise<PushConfig> {
      await recordMailboxEvents(who.storage);
      return database.write([scoped(mailbox, "task", given.taskId), outboxOf(who.team)], async (transaction) => {
        const { task, all } = await configsIn(transaction.sql, given.taskId);
        const old = all.find(({ config }) => (given.id ? config.id === given.id : config.url === given.url));
        const config = { ...given, id: old?.config.id ?? (given.id || randomUUID()) };
        const terms = { target: database.cipher.seal(JSON.stringify(config)), expires_at: Date.now() + LIFETIME_MS };
        if (old?.config.url === config.url && old.row.expires_at > Date.now()) {
          await updateSubscription(transaction, old.row.id, {
            ...terms,
            credential: who.credential,
            ...dueNow(old.row),
          });
          transaction.signal(outboxOf(who.team));
          return config;
        }
        if (old) await deleteSubscription(transaction, old.row);
        else if (all.length >= MAX_PER_TASK) {
          throw new InboxError("limit", `A task takes ${MAX_PER_TASK} push configs from one caller. Delete one.`);
        }
        const subject = { label: "", events: "task.updated", task_id: task.id, since: task.updated_at + 1 };
        const row = await insert(transaction, who, { ...subject, ...terms });
        await enqueue(database, transaction, row, [
          { type: row.events, at: task.updated_at, data: { status: task.status } },
        ]);
        return config;
      });
    },

    remove: (taskId: string, id: string) =>
      database.write([outboxOf(who.team)], async (transaction) => {
        const found = (await configsIn(transaction.sql, taskId)).all.find(({ config }) => config.id === id);
        if (found) await deleteSubscription(transaction, found.row);
      }),
  };
}
