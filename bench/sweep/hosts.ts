// The real Claude Code and pi in tmux, with a scripted model. A slash command is timed from Enter until the end of its
// reply is on the screen, and a tool from the model's call until the model has the result. Both include the host's share.
import { existsSync } from "node:fs";
import { SLASH_COMMANDS } from "../../commands/slash.ts";
import { VERBS } from "../../commands/verbs.ts";
import { TOOLS } from "../../src/inbox/agents/tools.ts";
import { projectAt } from "../../src/inbox/project.ts";
import { dispatch } from "../../src/inbox/store.ts";
import { startClaude } from "../../test/harness/claude.ts";
import { NEW_PI, OLD_PI, startPi } from "../../test/harness/pi.ts";
import { sees } from "../screen.ts";
import { requireRows, subjectOf } from "./timer.ts";

const PI = existsSync(NEW_PI.node) ? NEW_PI : OLD_PI;
const HOSTS = {
  "Claude Code": { start: startClaude, busy: "esc to interrupt" },
  [`pi ${PI.version}`]: { start: (world) => startPi(world, PI), busy: "Working" },
};

const shows = (reply) => () => ({ reply });
const onItem =
  (reply, words = "") =>
  async ({ open }) => ({ typed: `${await open()} ${words}`, reply });

/** A command's row gives what is `typed` after its name, and words from the end of the `reply`. A tool's gives `input`. */
const ROWS = {
  "/inbox list": shows("<words>"),
  async "/inbox all"({ person }) {
    const request = { title: "Last of all", detail: "The listing ends here." };
    await dispatch({ ...person, project: projectAt("zzz") }, { type: "flag", id: crypto.randomUUID(), request });
    return { reply: request.detail };
  },
  "/inbox history": shows("There are more"),
  "/inbox help": shows("damaged inbox file"),
  "/inbox show": onItem("<words>"),
  "/inbox add": ({ samples }) => ({ typed: samples.hash(), reply: "Added" }),
  "/done": onItem("Closed"),
  "/answer": onItem("Answered", "go ahead"),
  "/inbox drop": onItem("Dropped"),
  "/inbox snooze": onItem("Snoozed"),
  "/inbox reopen": async ({ closed }) => ({ typed: await closed(), reply: "Reopened" }),
  "/inbox undo": ({ closed }) => closed().then(shows("Reopened")),
  "/inbox repair": shows("Nothing to repair"),
  "/inbox agents": shows("idle: Add orders"),
  "/inbox deny": async ({ agents }) => ({ typed: await agents.prompt(), reply: "Denied" }),
  "/inbox allow (until it asks)": async ({ agents }) => ({
    typed: await agents.prompt(),
    reply: "once?",
    isModal: true,
  }),
  "/inbox tell": async ({ agents }) => ({ typed: `${await agents.working()} carry on`, reply: "Delivered" }),
  "/inbox stop": async ({ agents }) => ({ typed: await agents.working(), reply: "Stopped" }),
  "/inbox go": async ({ agents }) => ({ typed: await agents.working(), reply: "tmux" }),
  "/inbox (the pane or the picker)": () => ({ reply: "Undo", isModal: true }),
  "/explain": (dataset) => dataset.host.model.script("Explained.") && onItem("Explained.")(dataset),
  flag_for_user: ({ samples }) => ({ input: samples.request(), reply: "Flagged as" }),
  async resolve_user_item({ open, samples }) {
    return { input: { n: await open(), note: samples.line() }, reply: "in your name" };
  },
};

async function prepareCommand({ host, filler }, { typed = "", reply }, name) {
  await host.enter(`/inbox show ${filler}`);
  await host.shows(`reopen ${filler}`);
  await host.hides(reply);
  const line = `${subjectOf(name)} ${typed}`.trim();
  await host.type(`\x1b[200~${line} \x1b[201~`);
  await host.shows(new RegExp(`^(?:❯\\s)?${line}\\b`, "m"));
  return async () => {
    await host.press("Enter");
    await sees(host, reply);
  };
}

async function prepareTool({ host, samples }, { input, reply }, tool) {
  const prompt = `Carry on with ${samples.hash()}.`;
  let release;
  host.model.script(new Promise((resolve) => (release = resolve)), `Finished. ${prompt}`);
  await host.enter(prompt);
  const asked = await host.model.hears(prompt);
  return async () => {
    const start = performance.now();
    release({ tool, input });
    await host.shows(`Finished. ${prompt}`);
    const { at, news } = host.model.requests[host.model.requests.indexOf(asked) + 1];
    if (!news.includes(reply)) throw new Error(news);
    return { time: at - start, text: news };
  };
}

async function prepare(session, row, name) {
  if (session.isModal) await session.host.press("Escape").then(() => session.host.hides(/Undo|\[y\/N\]/));
  session.isModal = row.isModal;
  await session.host.hides(session.busy);
  return (row.input ? prepareTool : prepareCommand)(session, row, name);
}

export default async function (datasets, time) {
  const own = SLASH_COMMANDS.map(({ name }) => name);
  const commands = [...own, ...Object.keys(VERBS)].map((name) => (own.includes(name) ? `/${name}` : `/inbox ${name}`));
  requireRows(ROWS, [...commands, ...TOOLS.map(({ name }) => name)]);

  for (const [title, { start, busy }] of Object.entries(HOSTS)) {
    async function startSession(dataset) {
      const host = await start(dataset.world);
      await host.shows("waiting on you");
      // Showing this item pushes the last reply off the screen.
      return { ...dataset, host, busy, filler: await dataset.closed({ detail: "filler\n".repeat(40) }) };
    }
    const seats = await Promise.all(datasets.map(startSession));
    await time(title, seats, ROWS, { prepare });
    for (const { host, restore } of seats) await host.close().then(restore);
  }
}
