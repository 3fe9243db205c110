import { NEW_PI, startPi } from "../harness/pi.ts";
import { testWith } from "../harness/test.ts";
import { piRoute } from "./route.ts";

const test = testWith("tmux", "npm", "tar", NEW_PI.node);

test("after pi install from a git URL, the agent asks, the person answers and the agent wakes", async ({ world }) => {
  await (await piRoute(world, NEW_PI)).install();
  const pi = await startPi(world, NEW_PI, { extension: false });
  await pi.flag({ title: "Which database?", options: ["Postgres", "SQLite"] });
  await pi.enter("/answer 1 b");
  await pi.model.hears("The user chose `SQLite`.");
});
