import type { EngineInterface } from "claude-code";
import { inboxFolder } from "../src/inbox/file-store.ts";
import { SECOND } from "../src/inbox/limits.ts";
import { listenerOf, openPreviews } from "../src/inbox/previews.ts";
import { sandboxDisk } from "./disk.ts";
import { session } from "./session.ts";

const POLL_MS = SECOND / 2;

/** Tells the conversation of arrivals in its mailbox. Unless it has a name and trusts someone, this does nothing. */
export async function followPreviews($: EngineInterface): Promise<void> {
  const listener = listenerOf(await $.env.get("AGENT_INBOX_AGENT"), await $.env.get("AGENT_INBOX_TRUSTED"));
  if (!listener) return;
  const home = (await $.env.get("HOME")) || (await $.env.get("USERPROFILE"));
  const disk = sandboxDisk($);
  const previews = openPreviews(disk, inboxFolder(await $.env.get("AGENT_INBOX_DIR"), home), listener.agent);
  let told: string | undefined;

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

  const poll = (): void =>
    void look()
      .catch(() => undefined)
      .then(() => $.clock.after(POLL_MS, poll));
  poll();
}
