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

/** The site's mailbox, in this process. */
export async function openPostOffice({ storage, person, write, size }) {
  const { store, project } = person;
  const mailbox = {
    ...{ team: "local", database: await storage.use(MAILBOX), ttlSeconds: DEFAULT_TTL_SECONDS },
    ...{ store, locate: async () => ({ project, place: {} }) },
  };
  const names = [ME, PEER, ...Array.from({ length: size.agents - 2 }, (_, index) => `${write.name()}-${index}`)];
  const anyone = () => names[write.skewed(1, names.length + 1) - 1];
  const letter = (sender = anyone(), recipient = anyone()) => ({
    ...{ sender, recipient, subject: write.line(2, 9), body: write.prose() },
    priority: write.sometimes(0.1, () => write.pick(["high", "low"])),
  });
  const postAll = (letters) =>
    mailbox.database.write([], (change) =>
      repeat(letters.length, (at) => storeMessage(mailbox, change, letters[at], "refuse")),
    );
  /** Messages whose time ran out an hour ago. */
  const lapse = (length, sender) =>
    postAll(Array.from({ length }, () => ({ ...letter(sender), created_at: Date.now() - DAY - HOUR })));

  return {
    ...{ mailbox, names, anyone, letter, postAll },
    call: (name, args) => call(mailbox, name, args),
    send: async (more) => (await postAll([{ ...letter(PEER, ME), ...more }]))[0],
    lapse,
    /** Brings the dead letters back to their number. */
    topUp: async (sender) => lapse(size.deadLetters - (await call(mailbox, "dlq_list")).total, sender),
    delegate: async (from_agent = PEER, to_agent = ME) =>
      (await call(mailbox, "a2a_submit_task", { from_agent, to_agent, message: write.prose() })).task_id,
  };
}

/** Six in ten are replies. Nearly all have been read, and the last hundredth, from the past hour, still waits. */
async function fillMessages({ office, write, size }) {
  const read = size.messages * 0.99;
  let recent = [];
  for (let first = 0; first < read; first += BATCH) {
    const letters = Array.from({ length: Math.min(BATCH, read - first) }, (_, index) => {
      const earlier = write.sometimes(0.6, () => write.pick(recent));
      const letter = {
        ...office.letter(earlier?.recipient, earlier?.sender),
        thread_id: earlier?.thread_id ?? `thr-${write.hash()}${write.hash()}`,
        created_at: Math.round(Date.now() - HOUR - HISTORY_MS * (1 - (first + index) / read)),
        ttl_seconds: write.sometimes(size.deadLetters / size.messages, () => SHORT_TTL_SECONDS),
      };
      recent = [...recent.slice(-20), letter];
      return letter;
    });
    await office.postAll(letters);
    await office.mailbox.database.write([], ({ sql }) =>
      raw`update mailbox_messages set ended_at = created_at + 1000,
        status = case when expires_at - created_at = ${SHORT_TTL_SECONDS * SECOND} then 'expired' else 'acked' end
        where seq > ${first} and status = 'pending'`.execute(sql),
    );
  }
  const waiting = size.messages - read;
  const sentAt = (index) => Math.round(Date.now() - HOUR * (1 - index / waiting));
  await office.postAll(Array.from({ length: waiting }, (_, at) => ({ ...office.letter(), created_at: sentAt(at) })));
}

async function fillTasks({ office, write, size }) {
  await repeat(size.delegations, async (index) => {
    const task_id = await office.delegate(office.anyone(), office.anyone());
    const status = write.pick(["completed", "completed", "completed", "failed", "working"]);
    await office.call("a2a_respond_task", { task_id, status, message: write.prose() });
    const at = Math.round(Date.now() - HISTORY_MS * (1 - index / size.delegations));
    await office.mailbox.database.write([], ({ sql }) =>
      sql.updateTable("mailbox_tasks").set({ created_at: at, updated_at: at }).where("id", "=", task_id).execute(),
    );
  });
}

/** Messages to the person that were answered this week, and so can still be reopened. Their items end up archived. */
async function fillQuestions({ office, person, write, size }) {
  const sent = await repeat(size.questions, () => office.call("msg_send", office.letter(office.anyone(), "user")));
  await dispatch(person, { type: "close", numbers: sent.map(({ item }) => item), status: "done", words: write.line() });
  await collectAnswers(office.mailbox);
}

export async function fillMailbox(site) {
  const { office, write, size } = site;
  for (const name of office.names) {
    await office.call("agent_register", { name, role: write.name(), description: write.line() });
  }
  await fillMessages(site);
  await fillTasks(site);
  await fillQuestions(site);
  await repeat(size.leases, () =>
    office.call("resource_acquire", { resource_id: write.path(), agent: office.anyone(), ttl_seconds: 3600 }),
  );
  while (await cleanUp(office.mailbox));
  while (await indexNextBatch(office.mailbox));
}
