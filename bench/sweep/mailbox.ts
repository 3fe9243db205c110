// Fills the sweep's dataset with agents, messages, delegated tasks and dead letters.
import { sql as raw } from "kysely";
import { DAY, HOUR, SECOND } from "../../src/inbox/limits.ts";
import { dispatch } from "../../src/inbox/store.ts";
import { collectAnswers } from "../../src/mailbox/answers.ts";
import { call } from "../../src/mailbox/calls.ts";
import { DEFAULT_TTL_SECONDS } from "../../src/mailbox/limits.ts";
import { cleanUp } from "../../src/mailbox/maintenance.ts";
import { MAILBOX } from "../../src/mailbox/schema.ts";
import { indexNextBatch } from "../../src/mailbox/search-index.ts";
import { storeMessage } from "../../src/mailbox/store-message.ts";
import { repeat } from "../measure.ts";

/** The busiest agent, whose calls are timed, and the next busiest. */
export const [ME, PEER] = ["planner", "reviewer"];

const BATCH = 1000;
const HISTORY_MS = 25 * DAY;
const SHORT_TTL_SECONDS = 600;

/** Opens the dataset's mailbox in this process. */
export async function openMailbox({ storage, person, samples, size }) {
  const { store, project } = person;
  const context = {
    ...{ team: "local", database: await storage.use(MAILBOX), ttlSeconds: DEFAULT_TTL_SECONDS },
    ...{ store, locate: async () => ({ project, place: {} }) },
  };
  const names = [ME, PEER, ...Array.from({ length: size.agents - 2 }, (_, index) => `${samples.name()}-${index}`)];
  const randomAgent = () => names[samples.skewed(1, names.length + 1) - 1];
  const draft = (sender = randomAgent(), recipient = randomAgent()) => ({
    ...{ sender, recipient, subject: samples.line(2, 9), body: samples.prose() },
    priority: samples.sometimes(0.1, () => samples.pick(["high", "low"])),
  });
  const storeAll = (drafts) =>
    context.database.write([], (change) =>
      repeat(drafts.length, (at) => storeMessage(context, change, drafts[at], "refuse")),
    );
  /** Messages whose time ran out an hour ago. */
  const storeExpired = (length, sender) =>
    storeAll(Array.from({ length }, () => ({ ...draft(sender), created_at: Date.now() - DAY - HOUR })));

  return {
    ...{ context, names, randomAgent, draft, storeAll },
    call: (name, args) => call(context, name, args),
    send: async (more) => (await storeAll([{ ...draft(PEER, ME), ...more }]))[0],
    storeExpired,
    /** Brings the dead letters back to their number. */
    refillDeadLetters: async (sender) =>
      storeExpired(size.deadLetters - (await call(context, "dlq_list")).total, sender),
    delegate: async (from_agent = PEER, to_agent = ME) =>
      (await call(context, "a2a_submit_task", { from_agent, to_agent, message: samples.prose() })).task_id,
  };
}

/** Six in ten are replies. Nearly all have been read, and the last hundredth, from the past hour, still waits. */
async function fillMessages({ mailbox, samples, size }) {
  const read = size.messages * 0.99;
  let recent = [];
  for (let first = 0; first < read; first += BATCH) {
    const drafts = Array.from({ length: Math.min(BATCH, read - first) }, (_, index) => {
      const earlier = samples.sometimes(0.6, () => samples.pick(recent));
      const draft = {
        ...mailbox.draft(earlier?.recipient, earlier?.sender),
        thread_id: earlier?.thread_id ?? `thr-${samples.hash()}${samples.hash()}`,
        created_at: Math.round(Date.now() - HOUR - HISTORY_MS * (1 - (first + index) / read)),
        ttl_seconds: samples.sometimes(size.deadLetters / size.messages, () => SHORT_TTL_SECONDS),
      };
      recent = [...recent.slice(-20), draft];
      return draft;
    });
    await mailbox.storeAll(drafts);
    await mailbox.context.database.write([], ({ sql }) =>
      raw`update mailbox_messages set ended_at = created_at + 1000,
        status = case when expires_at - created_at = ${SHORT_TTL_SECONDS * SECOND} then 'expired' else 'acked' end
        where seq > ${first} and status = 'pending'`.execute(sql),
    );
  }
  const waiting = size.messages - read;
  const sentAt = (index) => Math.round(Date.now() - HOUR * (1 - index / waiting));
  await mailbox.storeAll(Array.from({ length: waiting }, (_, at) => ({ ...mailbox.draft(), created_at: sentAt(at) })));
}

async function fillTasks({ mailbox, samples, size }) {
  await repeat(size.delegations, async (index) => {
    const task_id = await mailbox.delegate(mailbox.randomAgent(), mailbox.randomAgent());
    const status = samples.pick(["completed", "completed", "completed", "failed", "working"]);
    await mailbox.call("a2a_respond_task", { task_id, status, message: samples.prose() });
    const at = Math.round(Date.now() - HISTORY_MS * (1 - index / size.delegations));
    await mailbox.context.database.write([], ({ sql }) =>
      sql.updateTable("mailbox_tasks").set({ created_at: at, updated_at: at }).where("id", "=", task_id).execute(),
    );
  });
}

/** Messages to the person that were answered this week, and so can still be reopened. Their items end up archived. */
async function fillQuestions({ mailbox, person, samples, size }) {
  const sent = await repeat(size.questions, () =>
    mailbox.call("msg_send", mailbox.draft(mailbox.randomAgent(), "user")),
  );
  await dispatch(person, {
    type: "close",
    numbers: sent.map(({ item }) => item),
    status: "done",
    words: samples.line(),
  });
  await collectAnswers(mailbox.context);
}

export async function fillMailbox(dataset) {
  const { mailbox, samples, size } = dataset;
  for (const name of mailbox.names) {
    await mailbox.call("agent_register", { name, role: samples.name(), description: samples.line() });
  }
  await fillMessages(dataset);
  await fillTasks(dataset);
  await fillQuestions(dataset);
  await repeat(size.leases, () =>
    mailbox.call("resource_acquire", { resource_id: samples.path(), agent: mailbox.randomAgent(), ttl_seconds: 3600 }),
  );
  while (await cleanUp(mailbox.context));
  while (await indexNextBatch(mailbox.context));
}
