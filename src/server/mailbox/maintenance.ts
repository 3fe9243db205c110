import { messageOf } from "../../inbox/error.ts";
import { LOCAL_TEAM } from "../../inbox/team.ts";
import { followAnswers } from "../../mailbox/answers.ts";
import { HEARTBEAT_MS } from "../../mailbox/liveness.ts";
import { startMaintenance } from "../../mailbox/maintenance.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import type { Module, Server, Stop } from "../context.ts";
import { teamMailbox } from "./open.ts";

/** Runs the mailbox's background work on the server, for every team. */

/** Returns the teams that have used the mailbox. Any use leaves a row for an agent or a recipient. */
async function teamsOf({ storage }: Server): Promise<string[]> {
  const { read } = await storage.use(MAILBOX);
  const boxes = read.selectFrom("mailbox_boxes").select("team");
  const rows = await read.selectFrom("mailbox_agents").select("team").union(boxes).execute();
  return [LOCAL_TEAM, ...rows.map(({ team }) => team)];
}

async function maintain(server: Server, team: string): Promise<Stop> {
  const mailbox = await teamMailbox(server, team);
  const answers = await followAnswers(mailbox);
  const { onCall, stop } = startMaintenance(mailbox);
  onCall();
  return () => Promise.all([stop(), answers.stop()]);
}

/**
 * Expires messages, fills the search index and turns the person's answers into replies, even while no agent is running.
 * A mailbox that cannot be opened, as without its key, is reported once and does not stop the rest of the server.
 */
export const mailboxMaintenance: Module = {
  async start(server) {
    const running = new Map<string, Stop>();
    const reported = new Set<string>();
    let timer: NodeJS.Timeout | undefined;

    function report(error: unknown): undefined {
      if (!reported.has(messageOf(error))) server.report(error);
      reported.add(messageOf(error));
    }

    async function startForNewTeams(): Promise<void> {
      for (const team of (await teamsOf(server).catch(report)) ?? []) {
        const stop = running.get(team) ?? (await maintain(server, team).catch(report));
        if (stop) running.set(team, stop);
      }
      timer = setTimeout(() => (starting = startForNewTeams()), HEARTBEAT_MS);
    }

    let starting = startForNewTeams();
    return async () => {
      await starting;
      clearTimeout(timer);
      await Promise.all([...running.values()].map((stop) => stop()));
    };
  },
};
