import { describe } from "vitest";
import { PIS, startPi } from "../harness/pi.ts";
import { testWith } from "../harness/test.ts";
import { piRoute } from "./route.ts";

describe.each(PIS)("pi $version", (host) => {
  const test = testWith("tmux", "npm", "tar", host.node);

  test("after pi install from a git URL, the agent asks, the person answers and the agent wakes", async ({ world }) => {
    await (await piRoute(world, host)).install();
    const pi = await startPi(world, host, { extension: false });
    await pi.flag({ title: "Which database?", options: ["Postgres", "SQLite"] });
    await pi.enter("/answer 1 b");
    await pi.model.hears("The user chose `SQLite`.");
  });
});
