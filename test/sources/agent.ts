import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { settingsFrom } from "../../src/database/settings.ts";
import { openStorage } from "../../src/database/storage.ts";
import { locateFolder, openLocalStore } from "../../src/local/store.ts";
import { addSource, listSources } from "../../src/sources/accounts.ts";
import { change, openSources } from "../../src/sources/context.ts";
import { sync } from "../../src/sources/sync.ts";
import { callSourceTool } from "../../src/sources/tool-handlers.ts";
import { LAUNCHER, REPOSITORY } from "../harness/world.ts";

/** An agent in the world's project, with the sources' tools and the world's database, in this process. */
export async function openSourcesAgent(world, { team = "local", canWrite = true } = {}) {
  const store = openLocalStore(world.folder);
  const storage = openStorage({ root: REPOSITORY }, settingsFrom({ ...world.env, AGENT_INBOX_DIR: world.folder }));
  world.onEnd(storage.close);
  const context = await openSources(storage, team, store);
  const { project, place } = await locateFolder(world.project, world.folder);
  const actor = { role: "agent", host: "pi", conversation: "one", ...place };
  const caller = { context, canWrite, actor: async () => actor, itemCaller: async () => ({ project, actor }) };
  const tool = (name, args) => callSourceTool(caller, name, args);

  async function everyPage(name, key, args) {
    const { [key]: rows, next_page_token: page_token } = await tool(name, args);
    return page_token ? [...rows, ...(await everyPage(name, key, { ...args, page_token }))] : rows;
  }
  const notifications = (args) => everyPage("list_notifications", "notifications", args);

  return {
    context,
    caller: { store, project, actor },
    tool,
    notifications,
    tasks: (args) => everyPage("list_tasks", "tasks", args),
    /** Each notification as "status title". */
    shown: async (args) => (await notifications(args)).map(({ status, title }) => `${status} ${title}`),
    async act(title, action, rest = {}) {
      const { id } = (await notifications()).find((each) => each.title === title);
      return tool("act_on_notification", { notification_id: id, action, ...rest });
    },
    async connect(start) {
      const service = await start(world);
      await addSource(context, service.name, { token: service.token, baseUrl: service.url });
      return service;
    },
    sync: (options) => sync(context, options),
    /** As if the last sync had been an hour ago. */
    age: () =>
      change(context, (sql) =>
        sql
          .updateTable("source_accounts")
          .set({ synced_at: Date.now() - 3_600_000, held_until: 0 })
          .execute(),
      ),
    sources: () => listSources(context),
  };
}

/** A real client of `agent-inbox mcp --tools …`. */
export async function connectClient(world, sets = "sources") {
  const client = new Client({ name: "codex", version: "1" });
  const args = [LAUNCHER, "mcp", "--tools", sets];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: world.project, env: world.env }),
  );
  world.onEnd(() => client.close());
  return client;
}

export const count = (length, each) => Array.from({ length }, (_, index) => each(index + 1));
