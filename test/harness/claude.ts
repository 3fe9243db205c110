import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startAnthropicModel } from "./anthropic-model.ts";
import { openTerminal } from "./terminal.ts";
import { turnTaker } from "./turn.ts";
import { REPOSITORY } from "./world.ts";

/** The program itself: pnpm's shim would stand between a test and the process that it has to end. */
export const CLAUDE = join(REPOSITORY, "test/hosts/node_modules/@anthropic-ai/claude-code/bin/claude.exe");

/** Any managed settings at all hide some of the host's events from mods. */
export const MANAGED = ["--managed-settings", '{"permissions":{"deny":["WebSearch"]}}'];

/** The environment that points Claude Code at a scripted model and skips its first-run questions. */
export function claudeEnvironment(world, model) {
  const settings = join(world.home, ".claude.json");
  if (!existsSync(settings)) {
    const trusted = { hasTrustDialogAccepted: true };
    writeFileSync(
      settings,
      JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ["fake"], rejected: [] },
        projects: { [world.root]: trusted, [world.project]: trusted },
      }),
    );
  }
  return {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "fake",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_TMPDIR: world.env.TMPDIR,
  };
}

/** The real Claude Code on a real terminal, with the plugin loaded and a scripted model of its own. */
export async function startClaude(world, { args = [], env = {}, plugin = REPOSITORY, ...options } = {}) {
  const model = await startAnthropicModel(world);
  const terminal = await openTerminal(
    world,
    [CLAUDE, "--permission-mode", "default", ...(plugin ? ["--plugin-dir", plugin] : []), ...args],
    { ...options, env: { ...claudeEnvironment(world, model), CLAUDE_CODE_NO_FLICKER: "1", ...env } },
  );
  await terminal.shows("❯");

  /** Types a prompt or a slash command, and sends it. */
  async function enter(line) {
    await terminal.type(line);
    await terminal.shows(`❯\u00a0${line.slice(0, 24)}`);
    await terminal.press("Enter");
  }

  const turn = turnTaker({ terminal, model, enter, busy: "esc to interrupt" });

  /** Starts a turn that stays open until the function that this resolves with is given the model's reply. */
  async function holdTurn() {
    let release;
    model.script(
      new Promise((resolve) => {
        release = resolve;
      }),
    );
    await enter("Work for a while.");
    await model.hears("Work for a while.");
    return release;
  }

  return { ...terminal, model, enter, turn, holdTurn, flag: (input) => turn({ tool: "flag_for_user", input }) };
}
