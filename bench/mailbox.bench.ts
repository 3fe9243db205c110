// The mailbox over stdio, on SQLite in WAL mode with synchronous=NORMAL, with 200-byte bodies. Given
// --peer-mailbox "node …/build/index.js", agent-mailbox-mcp takes turns with it, behind the same thin client.
// Sends: each process sends its next message when the last is answered, after a warm-up; the figure is the median of
// three rounds of 2,000, or of as many as --rounds says.
// Our search index is filled in idle moments, so the send rate leaves indexing out. Its cost is reported apart, and so
// is a search that follows 30,000 sends at once, before any of them is indexed.
// Reads and searches: the history is written straight into both databases, as messages that were fetched. Each read
// fetches ten new messages, and each search is for part of a word that one message holds.
import { join } from "node:path";
import Libsql from "libsql";
import { openStorage } from "../src/database/storage.ts";
import { MAILBOX } from "../src/mailbox/schema.ts";
import { indexNextBatch } from "../src/mailbox/search-index.ts";
import { MAILBOX_SERVER, startMailbox } from "../test/harness/mailbox.ts";
import { REPOSITORY } from "../test/harness/world.ts";
import { inWorld, median, ms, repeat, residentMegabytes, timed } from "./measure.ts";

const ADDED_TOOLS = ["msg_ack", "msg_cancel", "agent_set_status"];
const PROSE =
  "The migration for the orders table passed on staging, and the deploy waits for a review of the index. ".repeat(2);
const letter = (sender, recipient) => ({ sender, recipient, subject: "Status", body: PROSE.slice(0, 200) });
const ticket = (n) => ((n * 2654435761) % 2 ** 32).toString(16).padStart(8, "0");

const NUMBERS = "with recursive numbers(n) as (select :from union all select n + 1 from numbers where n + 1 < :to)";
const STORED = `printf('msg-%012x%015x', :now - 2000000 + n, n), printf('thr-%012x%015x', :now - 2000000 + n, n),
  'agent-' || (n % 7), 'agent-' || (n % 50), 'Status', substr('${PROSE}', 1 + n % 20, 180) || printf(' ticket%08x', n * 2654435761 % 4294967296)`;

const OURS = {
  command: MAILBOX_SERVER,
  history: `insert into mailbox_messages (id, thread_id, sender, recipient, subject, body, team, rank, status, require_ack,
      created_at, expires_at, ended_at, is_indexed, folded_text)
    ${NUMBERS} select ${STORED}, 'local', 1, 'acked', 0, :now, :now + 86400000, :now, :isIndexed, null from numbers`,
};
const PEER_HISTORY = `insert into messages (id, thread_id, sender, recipient, subject, body, status, expires_at)
  ${NUMBERS} select ${STORED}, 'delivered', datetime('now', '+1 day') from numbers`;

let files = 0;

/** Makes an empty database for us or for the peer, with a function that starts a server on it. */
function newDatabase(world, side) {
  const file = join(world.home, `mailbox-${++files}.db`);
  return { file, start: () => startMailbox(world, { command: side.command, env: { MAILBOX_DB: file } }) };
}

function store(file, side, from, to, isIndexed = 0) {
  const database = new Libsql(file);
  const values = { from, to, now: Date.now(), isIndexed };
  database.exec("pragma foreign_keys = off; pragma cache_size = -200000; pragma busy_timeout = 30000");
  database.exec(side.history.replace(/:(from|to|now|isIndexed)\b/g, (_, name) => values[name]));
  database.exec("pragma wal_checkpoint(truncate)");
  database.close();
}

async function index(file) {
  const storage = openStorage({ root: REPOSITORY }, { file });
  const database = await storage.use(MAILBOX);
  while (await indexNextBatch({ database }));
  await storage.close();
}

/** The median for each side, over rounds in which the sides take turns. */
async function alternatingMedians(rounds, sides, measure) {
  const results = await repeat(rounds, () => repeat(sides.length, (index) => measure(sides[index])));
  return sides.map((_, index) => median(results.map((round) => round[index])));
}

async function startUp(world, sides, compare, report) {
  const samples = sides.map(() => ({}));
  const times = await alternatingMedians(9, sides, async (side) => {
    const sample = samples[sides.indexOf(side)];
    let server;
    const time = await timed(async () => {
      server = await newDatabase(world, side).start();
      sample.tools = (await server.request("tools/list")).tools;
    });
    sample.listed = residentMegabytes(server.pid);
    await server.call("msg_send", letter("a", "b"));
    sample.used = residentMegabytes(server.pid);
    await server.kill();
    return time;
  });
  compare("Spawn to tools/list", times, ms, 2);
  const megabytes = (value) => `${value.toFixed(0)} MB`;
  compare(
    "Memory then",
    samples.map(({ listed }) => listed),
    megabytes,
    1,
  );
  compare(
    "Memory after a send",
    samples.map(({ used }) => used),
    megabytes,
    1,
  );
  const sizes = samples.map(
    ({ tools }) => JSON.stringify(tools.filter(({ name }) => !ADDED_TOOLS.includes(name))).length,
  );
  report("The 21 tools' definitions", `${sizes.join(" bytes; peer ")} bytes`, "≤ 8,000", sizes[0] <= 8000);
}

/** Starts one side's servers, and returns the function that measures a round of sends on them. */
async function senders(world, side, processes) {
  const { file, start } = newDatabase(world, side);
  const first = await start();
  await first.call("msg_count", { agent: "a" });
  const servers = [first, ...(await Promise.all(Array.from({ length: processes - 1 }, start)))];
  let round = 0;
  return async () => {
    round++;
    const each = Math.ceil(2000 / processes);
    let sent = 0;
    // Only what is stored counts: the peer fails a send now and then, when two of its ids collide.
    const run = (server, n) =>
      repeat(each, async () => {
        const params = { name: "msg_send", arguments: letter(`from-${n}`, `to-${round}-${n % 4}`) };
        if (!(await server.request("tools/call", params)).isError) sent++;
      });
    const time = await timed(() => Promise.all(servers.map(run)));
    // Otherwise our servers would do it during the peer's turn.
    if (side === OURS) await index(file);
    return (1000 * sent) / time;
  };
}

async function sendRates(world, sides, processes, count) {
  const rounds = await repeat(sides.length, (n) => senders(world, sides[n], processes));
  await alternatingMedians(1, rounds, (round) => round());
  return alternatingMedians(count, rounds, (round) => round());
}

async function readTime(server) {
  await repeat(10, () =>
    server.call("msg_send", letter("a", "agent-1")).catch(() => server.call("msg_send", letter("a", "agent-1"))),
  );
  return timed(async () => {
    if ((await server.call("msg_read_inbox", { agent: "agent-1" })).count !== 10) throw new Error("A read came short.");
  });
}

/** Searches for the one message that holds ticket `n`. */
const searchTime = (server, n) =>
  timed(async () => {
    const { count } = await server.call("msg_search", { query: `ket${ticket(n)}` });
    if (count !== 1) throw new Error(`A search found ${count} messages.`);
  });

async function withHistory(world, side, count, isIndexed) {
  const { file, start } = newDatabase(world, side);
  const server = await start();
  await server.call("msg_count", { agent: "a" });
  await server.kill();
  store(file, side, 0, count, isIndexed);
  return { file, start };
}

async function atScale(world, sides, compare, report) {
  const stores = await repeat(sides.length, (n) => withHistory(world, sides[n], 100_000, 0));
  report("Indexing, for each message", ms((await timed(() => index(stores[0].file))) / 100_000));
  const servers = await Promise.all(stores.map(({ start }) => start()));
  compare("Read, 100,000 stored", await alternatingMedians(41, servers, readTime), ms, 10);
  let n = 0;
  const searchNext = (server) => searchTime(server, ++n * 997);
  compare("Search, 100,000 stored", await alternatingMedians(41, servers, searchNext), ms, 10);

  // Reading never touches the search index, so these histories go without one.
  const sized = await repeat(2, async (n) => (await withHistory(world, OURS, [1000, 1_000_000][n], 1)).start());
  const [small, large] = await alternatingMedians(101, sized, readTime);
  report(
    "Read, 1,000 and 1,000,000 stored",
    `${ms(small)} and ${ms(large)}`,
    "at most twice as slow",
    large <= 2 * small,
  );
}

/** The median of five searches that follow 30,000 sends at once. Ten recipients share those, as one holds 5,000. */
async function searchAfterSends(world, side) {
  const server = await newDatabase(world, side).start();
  const send = (n) => {
    const message = { ...letter("a", `agent-${n % 10}`), body: `${PROSE.slice(0, 185)} ticket${ticket(n)}` };
    return server.call("msg_send", message).catch(() => server.call("msg_send", message));
  };
  await repeat(30_000, send);
  const times = await repeat(5, (n) => searchTime(server, 997 * (n + 1)));
  await server.kill();
  return median(times);
}

async function wake(world, report) {
  const { start } = newDatabase(world, OURS);
  const [asker, answerer] = [await start(), await start()];
  const times = await repeat(41, async () => {
    const asking = asker.call("msg_request", letter("asker", "answerer"));
    const [{ thread_id }] = (await answerer.call("msg_read_inbox", { agent: "answerer", wait_seconds: 30 })).messages;
    return timed(() => Promise.all([answerer.call("msg_send", { ...letter("answerer", "asker"), thread_id }), asking]));
  });
  report("A reply wakes a request in another process", ms(median(times)), "≤ 20 ms", median(times) <= 20);
}

export default async function mailbox({ report, option }) {
  const peer = option("peer-mailbox");
  const sides = peer ? [OURS, { command: ["sh", "-c", `exec ${peer}`], history: PEER_HISTORY }] : [OURS];

  function compare(what, [ours, theirs], shown, goal, isMoreBetter = false) {
    if (theirs === undefined) return report(what, shown(ours));
    const lead = isMoreBetter ? ours / theirs : theirs / ours;
    report(what, `${shown(ours)}; peer ${shown(theirs)} (${lead.toFixed(1)}×)`, `${goal}× the peer`, lead >= goal);
  }

  await inWorld((world) => startUp(world, sides, compare, report));
  for (const processes of [1, 8, 32]) {
    const rates = await inWorld((world) => sendRates(world, sides, processes, Number(option("rounds") ?? 3)));
    compare(`Sends a second, ${processes} at once`, rates, (rate) => rate.toFixed(0), 2, true);
  }
  await inWorld((world) => atScale(world, sides, compare, report));
  const searches = await inWorld((world) => alternatingMedians(3, sides, (side) => searchAfterSends(world, side)));
  compare("Search at once after 30,000 sends", searches, ms, 1);
  await inWorld((world) => wake(world, report));
}
