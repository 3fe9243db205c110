import { expect } from "vitest";
import { canStartPostgres, startPostgres } from "../../harness/postgres.ts";
import { startServer } from "../../harness/server.ts";
import { connectionTo, machineIn } from "../../harness/team.ts";
import { openTerminal } from "../../harness/terminal.ts";
import { testWith } from "../../harness/test.ts";
import { LAUNCHER } from "../../harness/world.ts";

testWith("tmux")(
  "with only the database away, an open inbox says so, and a stranger is not told where it is",
  async ({ world, skip }) => {
    skip(!canStartPostgres, "postgresql is not installed");
    const postgres = await startPostgres();
    world.onEnd(postgres.end);
    const server = await startServer(world, { env: { AGENT_INBOX_DATABASE_URL: postgres.url } });
    const machine = await machineIn(world, await connectionTo(server));
    const terminal = await openTerminal(machine, [process.execPath, LAUNCHER]);
    await machine.cli(["add", "Ship it?"]);
    await terminal.shows("Ship it?");

    postgres.stop();
    await terminal.shows("Cannot reach the inbox");
    const { status, body } = await server.send("/api/projects", { token: "ainbox_wrong" });
    expect([status, body.message]).toEqual([503, expect.not.stringContaining("127.0.0.1")]);
    postgres.start();
    await terminal.shows("Ship it?");
  },
);
