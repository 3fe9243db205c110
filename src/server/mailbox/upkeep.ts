import { messageOf } from "../../inbox/error.ts";
import { LOCAL_TEAM } from "../../inbox/team.ts";
import { followAnswers } from "../../mailbox/answers.ts";
import { HEARTBEAT_MS } from "../../mailbox/liveness.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import { keepUp } from "../../mailbox/upkeep.ts";
import type { Module, Server, Stop } from "../context.ts";
import { teamMailbox } from "./visit.ts";

/** Whatever a team does in its mailbox leaves an agent or a box. */
async function teamsOf({ storage }: Server): Promise<string[]> {
  const { read } = await storage.use(MAILBOX);
  const boxes = read.selectFrom("mailbox_boxes").select("team");
  const rows = await read.selectFrom("mailbox_agents").select("team").union(boxes).execute();
  return [LOCAL_TEAM, ...rows.map(({ team }) => team)];
}

async function keep(server: Server, team: string): Promise<Stop> {
  const mailbox = await teamMailbox(server, team);
  const answers = await followAnswers(mailbox);
  const { noteCall, stop } = keepUp(mailbox);
  noteCall();
  return () => Promise.all([stop(), answers.stop()]);
}

/**
 * Messages expire, search is indexed and the person's answers become replies even while no agent is running.
 * A mailbox that cannot be opened, as without its key, is reported once and holds up nothing else.
 */
export const upkeep: Module = {
  async start(server) {
    const kept = new Map<string, Stop>();
    const reported = new Set<string>();
    let timer: NodeJS.Timeout | undefined;

    function report(error: unknown): undefined {
      if (!reported.has(messageOf(error))) server.report(error);
      reported.add(messageOf(error));
    }

    async function look(): Promise<void> {
      for (const team of (await teamsOf(server).catch(report)) ?? []) {
        const stop = kept.get(team) ?? (await keep(server, team).catch(report));
        if (stop) kept.set(team, stop);
      }
      timer = setTimeout(() => (looking = look()), HEARTBEAT_MS);
    }

    let looking = look();
    return async () => {
      await looking;
      clearTimeout(timer);
      await Promise.all([...kept.values()].map((stop) => stop()));
    };
  },
};
