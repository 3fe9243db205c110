import { sql as raw } from "kysely";
import type { Dialect, Schema, Storage } from "../../database/database.ts";
import { MAILBOX } from "../../mailbox/schema.ts";

/** The database triggers that record the mailbox's events for webhooks. */

const MESSAGE = `'id', new.id, 'sender', new.sender, 'recipient', new.recipient, 'thread_id', new.thread_id,
  'priority', case new.rank when 0 then 'high' when 2 then 'low' else 'normal' end`;
const TASK = "'id', new.id, 'from_agent', new.from_agent, 'to_agent', new.to_agent, 'status', new.status";

const SOURCES = [
  { on: "insert on mailbox_messages", type: "'message.sent'", at: "new.created_at", fields: MESSAGE, when: "true" },
  {
    on: "update of status on mailbox_messages",
    type: "'message.' || new.status",
    at: "coalesce(new.ended_at, new.delivered_at, new.created_at)",
    fields: MESSAGE,
    when: "new.status <> old.status and new.status <> 'pending'",
  },
  { on: "insert on mailbox_tasks", type: "'task.submitted'", at: "new.updated_at", fields: TASK, when: "true" },
  { on: "update of status on mailbox_tasks", type: "'task.updated'", at: "new.updated_at", fields: TASK, when: "true" },
];

function statementsOf({ on, type, at, fields, when }: (typeof SOURCES)[number], name: string, dialect: Dialect) {
  const data = dialect === "sqlite" ? `json_object(${fields})` : `json_build_object(${fields})::text`;
  const record = `insert into webhook_arrivals (team, type, at, data) select new.team, ${type}, ${at}, ${data}
    where exists (select 1 from webhook_subscriptions
      where team = new.team and expires_at > ${at} and events like '%' || ${type} || '%')`;
  const trigger = `create trigger ${name} after ${on} for each row when (${when})`;
  if (dialect === "sqlite") return [`${trigger} begin ${record}; end`];
  return [
    `create function ${name}() returns trigger language plpgsql as $$ begin ${record}; return null; end $$`,
    `${trigger} execute function ${name}()`,
  ];
}

const TRIGGERS: Schema<unknown> = {
  feature: "webhook-triggers",
  migrations: [
    async (sql, dialect) => {
      const statements = SOURCES.flatMap((source, n) => statementsOf(source, `webhook_record_${n}`, dialect));
      for (const statement of statements) await raw.raw(statement).execute(sql);
    },
  ],
};

/**
 * Installs the triggers. The database then records each subscribed mailbox event in the transaction that causes it.
 * That covers every process, including those already running, and a send costs nothing extra before the first
 * subscription.
 */
export async function recordMailboxEvents(storage: Storage): Promise<void> {
  await storage.use(MAILBOX);
  await storage.use(TRIGGERS);
}
