import { type Item, isOpen, timeOf } from "../../inbox/item.ts";
import type { ProjectListing } from "../../inbox/store.ts";
import { isCounted, type Wait, waitsIn } from "../../inbox/view/waits.ts";
import type { Server } from "../context.ts";
import { readConversations } from "../conversations/records.ts";
import { messageFor, messageForWait } from "./messages.ts";
import type { NtfyMessage } from "./ntfy.ts";
import { isCurrentFor, NO_PROJECT, type PushRow, roundOf, type Waits } from "./rows.ts";
import type { PushSettings } from "./settings.ts";

/** Lists what is pushed if it waits long enough: blocking items, and hosts' prompts and failures. */

export interface PushCandidate {
  /** Its row's `item_id`, `project` and `round`. */
  id: string;
  project: string;
  round: number;
  /** When it began to wait or block. */
  since: number;
  /** Whether the row stands for this push, as opposed to an earlier one for the same thing. */
  hasRow(row: PushRow | undefined): row is PushRow;
  hasOptions: boolean;
  message(buttonSecret?: string): NtfyMessage;
}

/** A team shares one topic, and a conversation is one person's, so only a personal server pushes for them. */
export const pushesWaits = ({ storage }: Server): boolean => storage.dialect === "sqlite";

export async function readWaits(server: Server, team: string): Promise<Wait[]> {
  const served = pushesWaits(server) ? await readConversations(server, team, { only: "waits" }) : [];
  // A server's own machine may be connected to it too. Its own record comes first, and is the one that is kept.
  const byId = new Map(served.toReversed().map(({ conversation }) => [conversation.id, conversation]));
  return waitsIn([...byId.values()]);
}

export function candidatesIn(
  listed: ProjectListing[],
  waits: Waits,
  { publicUrl }: Server,
  { hasDetails }: PushSettings,
): PushCandidate[] {
  const ofItem = (project: ProjectListing["project"], item: Item): PushCandidate => ({
    id: item.id,
    project: project.key,
    round: roundOf(item),
    since: Math.max(timeOf(item.createdAt), timeOf(item.rungAt), roundOf(item)),
    hasRow: (row) => isCurrentFor(row, item),
    hasOptions: Boolean(item.options),
    message: (secret) => messageFor({ project, item }, publicUrl, hasDetails, secret),
  });
  const ofWait = (wait: Wait): PushCandidate => ({
    id: wait.id,
    project: NO_PROJECT,
    round: 0,
    since: timeOf(wait.since),
    // Its push is removed while its machine is out of reach, and is sent again if it still waits afterwards.
    hasRow: (row): row is PushRow => Boolean(row?.sequence),
    hasOptions: false,
    message: () => messageForWait(wait, publicUrl),
  });
  return [
    ...listed.flatMap(({ project, inbox }) =>
      (inbox?.items ?? []).filter((item) => isOpen(item) && item.blocking).map((item) => ofItem(project, item)),
    ),
    ...(waits ?? []).filter(isCounted).map(ofWait),
  ];
}
