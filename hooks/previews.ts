/** Tells a Claude Code conversation when messages arrive in its agent's mailbox. */
import type { EngineInterface } from "claude-code";
import { ignoreError } from "../src/inbox/debug.ts";
import { messageOf } from "../src/inbox/error.ts";
import { SECOND } from "../src/inbox/limits.ts";
import { isUnavailable } from "../src/inbox/remote/connection.ts";
import { PREVIEWS_EVERY_MS } from "../src/previews/fetch.ts";
import { openPreviews, type PreviewSubscription, subscriptionOf } from "../src/previews/previews.ts";
import { sandboxDisk } from "./disk.ts";
import { backendOf, session } from "./session.ts";
import { inboxFolderOf, optionIn } from "./store.ts";

const POLL_MS = SECOND / 2;

/** Starts polling for previews. It does nothing unless the agent has a name and at least one trusted sender. */
export async function followPreviews($: EngineInterface): Promise<void> {
  const listener = subscriptionOf(
    optionIn(session.options, "agent_name") ?? (await $.env.get("AGENT_INBOX_AGENT")),
    optionIn(session.options, "trusted_senders") ?? (await $.env.get("AGENT_INBOX_TRUSTED")),
  );
  if (!listener) return;
  const disk = sandboxDisk($);
  const previews = openPreviews(disk, await inboxFolderOf($), listener.agent);
  const { previews: fromServer } = await backendOf($);
  let lastStamp: string | undefined;
  let refusal: string | undefined;

  async function submit(text: string): Promise<boolean> {
    const { drop } = await $.prompt.submit({ text, wait: false });
    if (drop === undefined) return true;
    session.isStopped = true;
    lastStamp = undefined;
    return false;
  }

  async function checkFile(): Promise<void> {
    const stamp = (await disk.stat(previews.file))?.stamp;
    if (stamp === undefined || stamp === lastStamp || session.isStopped) return;
    lastStamp = stamp;
    await previews.tell(await previews.read(), submit);
  }

  /** Fetches previews directly, so that no MCP server is needed. A refusal is shown once; the band shows an outage. */
  async function checkServer(heard: PreviewSubscription): Promise<void> {
    try {
      if (!session.isStopped) await previews.tell((await fromServer?.(heard)) ?? [], submit);
    } catch (error) {
      if (isUnavailable(error) || messageOf(error) === refusal) return;
      refusal = messageOf(error);
      $.ui.toast(`No previews: ${refusal}`);
    }
  }

  const poll = (): void =>
    void Promise.all([checkFile(), fromServer && checkServer(listener)])
      .catch(ignoreError("look for mailbox previews"))
      .then(() => $.clock.after(fromServer ? PREVIEWS_EVERY_MS : POLL_MS, poll));
  poll();
}
