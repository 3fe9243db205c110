import { join } from "node:path";
import Libsql from "libsql";
import { addSource } from "../../src/sources/accounts.ts";
import { HANDSHAKE } from "../inbox.ts";
import { ME, PEER } from "./post-office.ts";

const none = () => [];
const item = async ({ open }) => [await open()];

const hook = (event) => (site) => ({
  input: JSON.stringify({
    hook_event_name: "UserPromptSubmit",
    session_id: "one",
    cwd: site.world.project,
    ...event(),
  }),
});

const listTools = () => ({ input: HANDSHAKE.join(""), until: "inputSchema" });

/** An agent-mailbox-mcp database in which a two-hundredth as many messages wait as the site holds. */
function peerDatabase({ world, office, write, size }) {
  const file = join(world.root, `${write.hash()}.db`);
  const database = new Libsql(file);
  database.exec(`begin; create table agent_registry (id, last_active, registered_at);
    create table messages (id, sender, recipient, subject, body, priority, status, created_at, expires_at)`);
  const insert = database.prepare("insert into messages values (?, ?, ?, ?, ?, 'low', 'pending', datetime(), null)");
  for (let index = 0; index < size.messages / 200; index++) {
    const { sender, recipient, subject, body } = office.letter(PEER, "imported");
    insert.run([write.hash(), sender, recipient, subject, body]);
  }
  database.exec("commit");
  database.close();
  return [file];
}

export const COMMANDS = {
  "--version": none,
  help: none,
  list: none,
  all: none,
  "list --closed": none,
  "list --all --closed": none,
  "list --json": none,
  status: none,
  "status --all": none,
  path: none,
  history: none,
  "history 1000": none,
  show: item,
  "show (archived)": ({ write }) => [write.skewed(1, 900)],
  explain: item,
  add: ({ write }) => [write.line(), "--detail", write.prose()],
  done: item,
  answer: async ({ open, write }) => [await open({ options: [write.line(), write.line()] }), "b"],
  drop: item,
  snooze: item,
  reopen: async ({ closed }) => [await closed()],
  undo: ({ closed }) => closed().then(none),
  wait: async ({ closed }) => [await closed()],
  secret: async ({ open, write }) => ({ args: [await open({ env_var: `KEY_${write.hash()}` })], input: write.hash() }),
  repair: none,

  demo: () => ({ input: "\n", until: "waiting on you" }),
  "setup --dry-run claude-code codex": none,
  doctor: none,
  "completion zsh": none,
  "complete -- answer": () => [""],
  "hook codex (start)": hook(() => ({ hook_event_name: "SessionStart", source: "startup" })),
  "hook codex (first prompt)": hook(() => ({ session_id: crypto.randomUUID() })),
  "hook codex (later prompt)": hook(() => ({})),
  mcp: listTools,
  "mcp --tools inbox,mailbox,sources": listTools,

  "serve --port 0": () => ({ until: "http://" }),
  pair: none,
  "push setup": ({ topic }) => [topic],
  "push test": none,
  "push status": none,
  "push off": none,
  "token create": ({ write }) => [write.name()],
  "token list": none,
  "token revoke": async ({ token }) => [(await token()).token.id],
  "webhook add": ({ receiver }) => [receiver.url, "item.reopened"],
  "webhook list": none,
  "webhook refresh": async ({ webhook }) => [await webhook(PEER)],
  "webhook replay": async ({ webhook }) => [await webhook(PEER)],
  "webhook remove": async ({ webhook }) => [await webhook(PEER)],

  "mailbox agents": none,
  "mailbox read": () => [ME],
  "mailbox show": async ({ office }) => [(await office.send()).id],
  "mailbox search": ({ write }) => [write.name()],
  "mailbox tasks": none,
  "mailbox leases": none,
  "mailbox activity": none,
  "mailbox dead": none,
  "mailbox guide": none,
  "mailbox call msg_count": () => [JSON.stringify({ agent: ME })],
  "mailbox send": ({ write }) => [PEER, write.prose()],
  "mailbox broadcast": ({ write }) => [write.prose()],
  "mailbox delegate": ({ write }) => [PEER, write.prose()],
  "mailbox cancel": async ({ office }) => [(await office.send()).id, "--from", PEER],
  "mailbox retry": async ({ office }) => [(await office.lapse(1))[0].id],
  "mailbox purge": ({ office }) => office.topUp().then(none),
  "mailbox import": peerDatabase,

  "source list": none,
  "source dismiss": none,
  "source sync": none,
  "source watch": () => ({ until: "Syncing" }),
  async "source remove linear"({ sources: { sourcesAgent, linear, notify }, size }) {
    await addSource(sourcesAgent.context, "linear", { token: linear.token, baseUrl: linear.url });
    return notify("linear", size.notifications / 10).then(none);
  },
  "source add linear": ({ sources: { linear } }) => ({ args: ["--base-url", linear.url], input: linear.token }),
};

export const CONNECTED = {
  connect: ({ connection }) => connection,
  list: none,
  "status --all": none,
  history: none,
  add: ({ write }) => [write.line()],
  "mailbox agents": none,
  "mailbox send": ({ write }) => [PEER, write.prose()],
  disconnect: ({ connect }) => connect().then(none),
};
