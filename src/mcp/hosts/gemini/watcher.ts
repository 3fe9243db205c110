/** Notices, from the MCP server, that a Gemini CLI turn was stopped with Esc. Its record would otherwise stay as it was. */
import { isMidTurn } from "../../../inbox/conversations/conversation.ts";
import { agentsFolder, idOfFile } from "../../../inbox/conversations/file-store.ts";
import type { LiveConversationStore } from "../../../inbox/conversations/store.ts";
import { debugError } from "../../../inbox/debug.ts";
import { timeOf } from "../../../inbox/item.ts";
import { SECOND } from "../../../inbox/limits.ts";
import { createBackgroundJob } from "../../../local/background-job.ts";
import { nodeDisk } from "../../../local/disk.ts";
import { localFolder } from "../../../local/store.ts";
import { watchFolder } from "../../../local/watch.ts";
import { toldFile } from "../conversation-files.ts";
import { identityOf, isOpenIn, recordsIn } from "../records.ts";
import { turnEndIn } from "./turn-end.ts";

/** How often the transcript is looked at, during a turn only. */
const POLL_MS = SECOND;

const AGENT = { role: "agent" } as const;

/** Watches the conversation that the Gemini CLI process `pid` has open. Resolves with the function that stops it. */
export async function watchGemini(store: LiveConversationStore, host: string, pid: number) {
  /** The records that have changed since the last check, and this process's own while its turn runs. */
  const ids = new Set<string>();
  let readStamp: string | undefined;

  /** Resolves with whether the record is this process's, and its turn is still running. */
  async function checkTurn(id: string): Promise<boolean> {
    const record = await store.read(id);
    if (!record || !isOpenIn(record, { host, pid }) || !isMidTurn(record)) return false;
    const path = (await toldFile(record.hostId).read())?.transcript?.path;
    const stamp = path && (await nodeDisk.stat(path))?.stamp;
    if (stamp === readStamp) return true;
    readStamp = stamp;
    // An earlier turn's Esc is still at the transcript's end until this turn's prompt is written there.
    if ((turnEndIn(path).cancelledAt ?? 0) < timeOf(record.updatedAt)) return true;
    for (const { id: promptId } of record.prompts) {
      await store.dispatch(id, { type: "close-prompt", promptId, result: "closed" }, AGENT);
    }
    await store.dispatch(id, { type: "report", identity: identityOf(record), report: { state: "idle" } }, AGENT);
    return false;
  }

  const job = createBackgroundJob(async () => {
    for (const id of [...ids]) {
      ids.delete(id);
      if (await checkTurn(id).catch((error) => debugError("check Gemini CLI's turn", error))) ids.add(id);
    }
    return ids.size > 0 ? Date.now() + POLL_MS : undefined;
  });
  async function onChange(name?: string): Promise<void> {
    const changed = name === undefined ? (await recordsIn({ host, pid })).map(({ id }) => id) : [idOfFile(name)];
    for (const id of changed) if (id) ids.add(id);
    if (ids.size > 0) job.trigger();
  }
  const unwatch = watchFolder(agentsFolder(localFolder()), onChange);
  return async (): Promise<void> => {
    unwatch();
    await job.stop();
  };
}
