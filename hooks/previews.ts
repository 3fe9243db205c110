import type { EngineInterface } from "claude-code";
import { ignoreError } from "../src/inbox/debug.ts";
import { messageOf } from "../src/inbox/error.ts";
import { SECOND } from "../src/inbox/limits.ts";
import { isUnavailable } from "../src/inbox/remote/connection.ts";
import { PREVIEWS_EVERY_MS } from "../src/previews/fetch.ts";
import { openPreviews, type PreviewSubscription, subscriptionOf } from "../src/previews/previews.ts";
import { sandboxDisk } from "./disk.ts";
import { choiceOf, session } from "./session.ts";
import { folderOf, optionIn } from "./store.ts";

const POLL_MS = SECOND / 2;

/** Tells the conversation of arrivals in its mailbox. Unless it has a name and trusts someone, this does nothing. */
export async function followPreviews($: EngineInterface): Promise<void> {
  const listener = subscriptionOf(
    optionIn(session.options, "agent_name") ?? (await $.env.get("AGENT_INBOX_AGENT")),
    optionIn(session.options, "trusted_senders") ?? (await $.env.get("AGENT_INBOX_TRUSTED")),
  );
  if (!listener) return;
  const disk = sandboxDisk($);
  const previews = openPreviews(disk, await folderOf($), listener.agent);
  const { previews: fromServer } = await choiceOf($);
  let told: string | undefined;
  let refusal: string | undefined;

  async function submit(text: string): Promise<boolean> {
    const { drop } = await $.prompt.submit({ text, wait: false });
    if (drop === undefined) return true;
    session.isStopped = true;
    told = undefined;
    return false;
  }

  async function look(): Promise<void> {
    const stamp = (await disk.stat(previews.file))?.stamp;
    if (stamp === undefined || stamp === told || session.isStopped) return;
    told = stamp;
    await previews.tell(await previews.read(), submit);
  }

  /** The plugin asks for itself, so that it needs no MCP server beside it. A refusal is said once; an outage is in the band. */
  async function ask(heard: PreviewSubscription): Promise<void> {
    try {
      if (!session.isStopped) await previews.tell((await fromServer?.(heard)) ?? [], submit);
    } catch (error) {
      if (isUnavailable(error) || messageOf(error) === refusal) return;
      refusal = messageOf(error);
      $.ui.toast(`No previews: ${refusal}`);
    }
  }

  const poll = (): void =>
    void Promise.all([look(), fromServer && ask(listener)])
      .catch(ignoreError("look for mailbox previews"))
      .then(() => $.clock.after(fromServer ? PREVIEWS_EVERY_MS : POLL_MS, poll));
  poll();
}
