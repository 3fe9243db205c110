/** Gives `goTo`, which takes the person to a conversation's terminal, what it needs through Claude Code's mod API. */
import type { EngineInterface } from "claude-code";
import type { GoHost } from "../src/inbox/conversations/go.ts";
import { InboxError } from "../src/inbox/error.ts";
import { SECOND } from "../src/inbox/limits.ts";
import { sandboxProcesses } from "./conversation-store.ts";
import { sandboxDisk } from "./disk.ts";

const TIMEOUT_MS = 3 * SECOND;

export async function goHostOf($: EngineInterface): Promise<GoHost> {
  return {
    async run(argv) {
      const { exitCode, stdout } = await $.process.run(argv, { timeoutMs: TIMEOUT_MS });
      if (exitCode !== 0) throw new InboxError("unavailable", `${argv[0]} exited with ${exitCode}.`);
      return stdout;
    },
    disk: sandboxDisk($),
    processes: sandboxProcesses($),
    tmux: await $.env.get("TMUX"),
  };
}
