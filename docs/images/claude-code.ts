// npx tsx docs/images/claude-code.ts: records claude-code.svg from the real Claude Code, whose model is a script.
// Needs tmux and `npm run deps:hosts`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startClaude } from "../../test/harness/claude.ts";
import { createWorld } from "../../test/harness/world.ts";
import { animate } from "./terminal-svg.ts";

const SIZE = { columns: 96, rows: 32 };
const flag = (input) => ({ tool: "flag_for_user", input });

const scratch = createWorld();
// With its home one folder up, Claude Code calls the project ~/shop.
const world = { ...scratch, home: scratch.root, env: { ...scratch.env, HOME: scratch.root } };
const frames = [];

try {
  world.git("switch", "-q", "-c", "feat/orders");
  const env = { COLORTERM: "truecolor", AGENT_INBOX_NOTIFY: "0" };
  const claude = await startClaude(world, { ...SIZE, env });
  const keep = async (seconds) => frames.push({ seconds, screen: await claude.tmux("capture-pane", "-p", "-e", "-N") });

  async function say(...pieces) {
    let typed = "";
    for (const piece of pieces) {
      await claude.type(piece);
      typed += piece;
      await claude.shows(`❯\u00a0${typed}`);
      await keep(typed === pieces.join("") ? 1 : 0.25);
    }
    await claude.press("Enter");
  }

  async function turnEnds(words, seconds) {
    await claude.shows(words);
    await claude.hides("esc to interrupt");
    await keep(seconds);
  }

  claude.model.script(
    flag({ title: "Postgres or SQLite for orders?", options: ["Postgres", "SQLite"], blocking: true }),
    flag({ title: "Review the migration plan", kind: "review" }),
    "The routes are written. Storage waits for your choice of database.",
    "SQLite it is. I am writing the orders table and its migration now.",
  );
  await say("Add", " an orders", " service");
  await claude.shows("2 waiting on you");
  await turnEnds("The routes are written", 4);
  await say("/answer 1", " b");
  await claude.model.hears("The user chose `SQLite`");
  await claude.shows("1 waiting on you");
  await turnEnds("SQLite it is", 5);

  if (frames.some(({ screen }) => screen.includes(scratch.root))) throw new Error("A scratch path is on the screen.");
  const title =
    "An agent's question stays above Claude Code's prompt. You answer it, and the agent goes on. The model is scripted.";
  writeFileSync(join(import.meta.dirname, "claude-code.svg"), animate(frames, { ...SIZE, title }));
} finally {
  await scratch.end();
}
