/** Follows the other conversations' records for pi's widget and picker, and rings for waits that are due. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ignoreError } from "../src/inbox/debug.ts";
import { WaitRinger } from "../src/inbox/interaction/wait-ringer.ts";
import { MINUTE, SECOND } from "../src/inbox/limits.ts";
import { readNotifySetting } from "../src/inbox/view/alert.ts";
import { raiseAlert } from "../src/local/alert.ts";
import { createBackgroundJob } from "../src/local/background-job.ts";
import type { StoreFollower } from "../src/local/follow.ts";
import { listOf, setAgentsListener } from "./list.ts";
import type { Session } from "./session.ts";

/** How often to look for a killed host while something of another conversation is shown. That changes no file. */
const PROCESS_CHECK_MS = 2 * SECOND;

/** Calls `draw` when the others change, and as their rows' ages do, until it is stopped. */
export async function followAgents(session: Session, ctx: ExtensionContext, draw: () => void): Promise<StoreFollower> {
  const { reader } = listOf(session, ctx).waits;
  const ringer = new WaitRinger();
  let drawnAt = Date.now();
  let isStopped = false;
  function drawAgents(): void {
    drawnAt = Date.now();
    if (!isStopped) draw();
  }
  setAgentsListener(session, drawAgents);

  async function ring(): Promise<void> {
    const { tui, conversations } = session;
    if (!ringer.isDue(reader.all)) return;
    if (!tui || !readNotifySetting(process.env.AGENT_INBOX_NOTIFY).isOn) return ringer.skip(reader.all);
    const alert = await ringer.claim(conversations, reader.all);
    if (alert) tui.terminal.write("\x07");
    raiseAlert(alert);
  }

  const job = createBackgroundJob(async () => {
    await reader.read();
    await ring().catch(ignoreError("ring for a wait"));
    if (reader.others.waits.length > 0 && Date.now() - drawnAt > MINUTE) drawAgents();
    if (reader.all.length === 0 && !reader.others.fault) return undefined;
    return Math.min(Date.now() + PROCESS_CHECK_MS, ringer.nextAt ?? Infinity);
  });
  const unwatch = await session.conversations.watch(job.trigger);
  job.trigger();
  return {
    refresh: job.trigger,
    stop() {
      isStopped = true;
      setAgentsListener(session, undefined);
      void job.stop();
      return unwatch();
    },
  };
}
