// Writes this version's sample of every stored format to test/fixtures/formats/<version>, with what the product reads
// from each. Run it once for each release, with PostgreSQL installed: npx tsx test/formats/write.ts
// A released version's samples never change.
import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { gzipSync } from "node:zlib";
import Libsql from "libsql";
import { settingsFrom } from "../../src/database/settings.ts";
import { openStorage } from "../../src/database/storage.ts";
import { HOUR, LIMITS, MINUTE } from "../../src/inbox/limits.ts";
import { projectAt } from "../../src/inbox/project.ts";
import { refuseCredentials } from "../../src/inbox/rules/credentials.ts";
import { saveConnection } from "../../src/local/connection.ts";
import { openLocalConversations } from "../../src/local/conversations.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { storeFollowUp } from "../../src/server/mcp/follow-ups.ts";
import { rememberPublicUrl } from "../../src/server/pairing.ts";
import { saveSettings } from "../../src/server/push/settings.ts";
import { PUSH } from "../../src/server/push/tables.ts";
import { createDatabaseStore } from "../../src/server/team/store.ts";
import { INBOXES } from "../../src/server/team/tables.ts";
import { createToken } from "../../src/server/tokens.ts";
import { answering, fakeHost, telling } from "../fixtures/conversations.ts";
import { oauthClient, startOAuthServer } from "../harness/oauth.ts";
import { freshDatabase } from "../harness/postgres.ts";
import { ALLOW_LOOPBACK, startReceiver } from "../harness/receiver.ts";
import { flagging } from "../harness/team.ts";
import { until } from "../harness/until.ts";
import { createWorld, REPOSITORY } from "../harness/world.ts";
import { openSourcesAgent } from "../sources/agent.ts";
import { startGithub } from "../sources/services/github.ts";
import { startService } from "../sources/services/service.ts";
import { startTodoist } from "../sources/services/todoist.ts";
import { BAKERY, DATABASES, lookAtDatabase, lookAtFiles, mailboxIn, PLACE, SAMPLES } from "./look.ts";

const { version } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
const folder = join(SAMPLES, version);
const AGENT = { role: "agent", host: "claude-code", conversation: "one", subagent: "tester", ...PLACE };
const PERSON = { role: "person", teammate: "phone" };

/** A list with every optional key, and two items in its archive. */
async function fillList(store) {
  const act = async (action, actor = PERSON) => (await store.dispatch(BAKERY, action, actor)).items[0];
  const flag = (args, actor = AGENT) => act(flagging(args), actor);
  const close = ({ n }, more, actor) => act({ type: "close", numbers: [n], status: "done", ...more }, actor);
  const claim = ({ id }) => act({ type: "claim", claim: `claim-${id}`, ids: [id] }, AGENT);
  const deliver = async (item) => [
    await claim(item),
    await act({ type: "settle", claim: `claim-${item.id}`, isDelivered: true }, AGENT),
  ];

  // Older closed items go to the archive only past the limit. A lower one keeps the sample small.
  const usual = LIMITS.closed;
  LIMITS.closed = 1;
  for (const title of ["Order flour", "Order yeast", "Order salt"])
    await close(await flag({ title }, PERSON), { words: "Ordered" });
  LIMITS.closed = usual;

  const oven = await flag({
    title: "Which oven for the crème brûlée? 🔥",
    detail: "Gas is hotter.\nWood is slower.",
    options: ["Gas", "Wood"],
    blocking: true,
  });
  await act({ type: "ring", ids: [oven.id] });
  await act({ type: "inherit", conversation: "one" }, { ...AGENT, conversation: "two" });
  await deliver(await close(oven, { words: "b: keep it low" }));
  await claim(
    await close(await flag({ title: "Set the till's key", env_var: "TILL_KEY", env_file: ".env.local" }), {
      secretSet: true,
    }),
  );
  const taken = await close(await flag({ title: "Open on Sunday?" }), { words: "Yes" });
  await deliver(taken);
  await act({ type: "reopen", numbers: [taken.n] });
  await flag({ title: "Print the menu", command: "lp menu.txt" });
  const menu = await flag({ title: "Print the menu", command: "lp -n 2 'menu.txt'", link: "https://example.com/menu" });
  await act({ type: "snooze", numbers: [menu.n], forMs: HOUR });
  await close(await flag({ title: "Paint the door" }), { status: "dropped", undoable: true });
  await flag({ title: "Sign for the delivery", blocking: true }, { ...AGENT, checkoutId: "desk" });

  const clock = await flag({ title: "Set the clock back" });
  const earlier = Date.now() - MINUTE;
  const now = mock.method(Date, "now", () => earlier);
  await close(clock).finally(() => now.mock.restore());
}

/** A conversation's record, with a prompt that has been answered, one that is open, and a message. */
async function fillRecord(store) {
  // With no process, the record reads the same on every machine.
  const host = await fakeHost(store, { hostId: "one", project: BAKERY, ...PLACE, process: undefined });
  const act = (action) => store.dispatch(host.id, action, PERSON);
  await act(answering((await host.ask()).prompt));
  await host.check();
  await host.ask();
  await host.report({ lastMessage: "The oven is hot." });
  await act(telling("Use the gas oven"));
}

async function writeFiles() {
  const home = join(folder, "home");
  const [store, alias] = [openLocalStore(home), projectAt("/srv/link/bakery")];
  await fillList(store);
  await store.dispatch(alias, flagging({ title: "Asked under another name" }), PERSON);
  await store.read({ ...BAKERY, aliases: [alias.key] });
  const tokens = { agentToken: "agent-token", personToken: "person-token" };
  await saveConnection(home, { url: "http://inbox.example/team", machine: "desk", ...tokens, allowHttp: true });
  await fillRecord(openLocalConversations(home));
  for (const name of ["tmp", "backups", "agents/tmp"]) rmSync(join(home, name), { recursive: true });
  await record("home", () => lookAtFiles(home));
}

async function fillMailbox(mail) {
  const send = (more) => mail("msg_send", { sender: "ann", recipient: "bob", subject: "Menu", body: "Bread", ...more });
  await mail("agent_register", {
    name: "bob",
    role: "baker",
    skills: [{ id: "a", name: "Bake", description: "Bakes" }],
  });
  await mail("agent_set_status", { agent: "bob", status: "busy", note: "Kneading", tags: ["dough"] });
  const { message_id, thread_id } = await send({ require_ack: true });
  await mail("msg_read_inbox", { agent: "bob" });
  await mail("msg_ack", { agent: "bob", message_ids: [message_id] });
  await send({ thread_id, body: "Crème\0brûlée 🔥", priority: "high", dedup_key: "menu", attachments: ["menu.txt"] });
  await send({ recipient: "user", subject: "May I close early?" });
  await send({ recipient: "cat", ttl_seconds: 0.001 });
  await until(async () => (await mail("dlq_list")).count > 0);
  await mail("a2a_submit_task", { from_agent: "ann", to_agent: "bob", message: "Bake", metadata: { loaves: 12 } });
  const [{ id: task_id }] = (await mail("a2a_list_tasks", { agent: "bob" })).tasks;
  await mail("a2a_respond_task", { task_id, message: "Baked", artifact_name: "loaves" });
  await mail("resource_acquire", { resource_id: "oven", agent: "bob", metadata: { heat: 220 } });
  await mail("msg_search", { query: "crème" });
}

async function fillSources(world) {
  const sourcesAgent = await openSourcesAgent(world);
  const [github] = [await sourcesAgent.connect(startGithub), await sourcesAgent.connect(startTodoist)];
  for (const id of [1, 2]) github.notify(id);
  github.subjects.set(1, {});
  const review = flagging({ title: "Review it", link: `${github.site}/acme/shop/pull/1` });
  await sourcesAgent.caller.store.dispatch(BAKERY, review, PERSON);
  await sourcesAgent.sync();
  const [{ id: notification_id }] = await sourcesAgent.notifications({ order_by: "UpdatedAtAsc" });
  const task_creation = { title: "Buy flour", due_at: "2030-05-17", priority: 2 };
  await sourcesAgent.tool("create_task_from_notification", { notification_id, task_creation });
  github.setDown(true);
  await sourcesAgent.act("Thread 2", "delete");
}

async function fillAccess(storage) {
  const zeroes = mock.method(crypto, "randomBytes", (size) => Buffer.alloc(size));
  syncBuiltinESMExports();
  await createToken(storage, { team: "local", subject: "cloud", scopes: ["read", "write"] });
  zeroes.mock.restore();
  syncBuiltinESMExports();
  await storeFollowUp(storage, "request");
}

/** OAuth and webhooks store keys that they make themselves, so only the encrypted samples have them. */
async function fillDatabase(world, storage, isEncrypted) {
  const ntfy = await startService(world, () => ({ body: {} }));
  await saveSettings(storage, "local", { topicUrl: `${ntfy.url}/bakery`, delayMs: 0, hasDetails: true });
  const isTeam = storage.dialect === "postgres";
  await fillList(isTeam ? createDatabaseStore(await storage.use(INBOXES), "local") : openLocalStore(world.folder));
  const server = await startOAuthServer(world, { env: ALLOW_LOOPBACK });
  await server.pairing();
  await rememberPublicUrl(storage, new URL("https://inbox.example/"));
  await server.send("/api/pair", { headers: { origin: server.url }, body: { code: "WRONG", name: "phone" } });
  const { read } = await storage.use(PUSH);
  await until(() => read.selectFrom("push_items").selectAll().executeTakeFirst());
  if (isEncrypted) {
    await (await oauthClient(server)).logIn();
    const receiver = await startReceiver(world);
    await world.cli(["webhook", "add", receiver.url, "--label", "Chat"], { env: ALLOW_LOOPBACK });
    await (await mailboxIn(world, storage))("msg_send", { sender: "ann", recipient: "dan", subject: "Hi", body: "Hi" });
    await receiver.got(1);
  }
  await server.stop();
  await fillAccess(storage);
  // A question for the person records where its list is kept.
  const elsewhere = { ...openLocalStore(world.folder), locationOf: ({ key }) => `/srv/inbox/${key}.json` };
  await fillMailbox(await mailboxIn(world, storage, elsewhere));
  await fillSources(world);
}

function copyOf(world, { dialect, location }) {
  if (dialect === "postgres") {
    const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", world.env.AGENT_INBOX_DATABASE_URL]);
    // Comments, psql's own commands and this server's settings are no part of the format.
    return Buffer.from(`${dump}`.replace(/^(?:--|\\(?:un)?restrict |SET \w+ = ).*\n/gm, "").replace(/\n\n+/g, "\n"));
  }
  const copy = join(world.root, "copy.db");
  new Libsql(location).exec(`vacuum into '${copy}'`);
  return readFileSync(copy);
}

/** The clock stands still, so that a test can look again at the very same moment. */
async function record(name, look) {
  const at = Date.now();
  mock.timers.enable({ apis: ["Date"], now: at });
  const seen = await look().finally(() => mock.timers.reset());
  writeFileSync(join(folder, `${name}.seen.json`), `${JSON.stringify({ at, seen }, null, 1)}\n`);
}

async function writeDatabase(world, { dialect, file, key }) {
  if (dialect === "postgres") world.env.AGENT_INBOX_DATABASE_URL = await freshDatabase(world);
  if (key) world.env.AGENT_INBOX_ENCRYPTION_KEY = key;
  const storage = openStorage({ root: REPOSITORY }, settingsFrom({ ...world.env, AGENT_INBOX_DIR: world.folder }));
  world.onEnd(storage.close);
  await fillDatabase(world, storage, key !== undefined);

  const bytes = copyOf(world, storage);
  // SQLite stores columns side by side, so a port and a later email address would read as `user:password@host`.
  refuseCredentials(`${bytes}`.replace(/127\.0\.0\.1:\d+/g, "$& "), file);
  const leak = [`${tmpdir()}/`, REPOSITORY, `"${hostname()}`, '"kty"'].find((text) => bytes.includes(text));
  if (leak) throw new Error(`${file} would hold ${bytes.subarray(bytes.indexOf(leak)).subarray(0, 80)}`);
  writeFileSync(join(folder, file), dialect === "sqlite" ? gzipSync(bytes) : bytes);
  await record(file.split(".")[0], () => lookAtDatabase(world, storage));
}

// Fails if this version has its samples already.
mkdirSync(folder);
await writeFiles();
for (const database of DATABASES) {
  const world = createWorld();
  await writeDatabase(world, database).finally(world.end);
}
