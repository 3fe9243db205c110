import { locateFolder, openLocalStore } from "../../src/local/store.ts";
import { call } from "../../src/mailbox/calls.ts";
import { MAILBOX } from "../../src/mailbox/schema.ts";
import { storageIn } from "../harness/databases.ts";

export const messageArgs = (sender, recipient, more = {}) => ({
  sender,
  recipient,
  subject: "Status",
  body: "All well",
  ...more,
});

/**
 * The world's mailbox in this process, as a server opens it. `as({ team, boundTo, isPerson, … })` is another caller's
 * view of it.
 */
export async function mailboxIn(world, env = {}) {
  const database = await storageIn(world, env).use(MAILBOX);
  const store = openLocalStore(world.folder);
  const usual = {
    database,
    store,
    team: "local",
    ttlSeconds: 86_400,
    locate: () => locateFolder(world.project, world.folder),
  };

  function as(caller) {
    const mailbox = { ...usual, ...caller };
    return {
      mailbox,
      as,
      call: (name, args) => call(mailbox, name, args),
      send: (...parts) => call(mailbox, "msg_send", messageArgs(...parts)),
      read: async (agent, more) => (await call(mailbox, "msg_read_inbox", { agent, ...more })).messages,
      /** Acts on the project's inbox, by default as the person. */
      dispatch: async (action, actor = { role: "person" }) =>
        store.dispatch((await usual.locate()).project, action, actor),
    };
  }
  return as({});
}

/** Moves this process's clock on, until the world ends. */
export function advanceClock(world, ms) {
  const { now } = Date;
  Date.now = () => now() + ms;
  world.onEnd(() => {
    Date.now = now;
  });
}

export const bodies = (messages) => messages.map(({ body }) => body);
