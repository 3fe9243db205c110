/** Loads the tool sets that `agent-inbox mcp --tools` names. */
import { InboxError } from "../inbox/error.ts";
import type { Installation } from "../local/installation.ts";
import { isConnected } from "../local/store.ts";
import { chooseToolSets } from "./choose-tool-sets.ts";
import type { StdioConnection } from "./hosts/stdio-connection.ts";
import { inboxTools } from "./inbox-tools.ts";
import type { MailboxOptions } from "./mailbox-stdio.ts";
import type { ToolSet } from "./server.ts";

export type ToolSets = (connection: StdioConnection) => ToolSet[];

/** The options of `agent-inbox mcp`. */
export interface McpCommandOptions {
  tools?: string;
  agent?: string;
  channel?: boolean;
}

type ToolSetLoader = (
  installation: Installation,
  options: McpCommandOptions,
) => Promise<(connection: StdioConnection) => ToolSet>;

/** What `--tools` can name. Each loads only when it is named. */
const SETS: Record<"inbox" | "mailbox" | "sources", ToolSetLoader> = {
  inbox:
    async () =>
    ({ identify }) =>
      inboxTools(identify),
  async mailbox(installation, { agent, channel }) {
    const stdioMailbox: (settings: MailboxOptions) => ToolSet = isConnected()
      ? (await import("./mailbox-remote.ts")).remoteMailbox
      : (await import("./mailbox-stdio.ts")).stdioMailbox;
    return ({ identify, store }) =>
      stdioMailbox({
        installation,
        agent,
        channel,
        store,
        async locate(request) {
          const { project, actor } = (await identify(request)).caller;
          return { project, place: { checkout: actor.checkout, branch: actor.branch } };
        },
      });
  },
  async sources(installation) {
    const { stdioSources } = await import("./source-tools.ts");
    return ({ identify }) => stdioSources(installation, identify);
  },
};

export async function toolSets(installation: Installation, options: McpCommandOptions): Promise<ToolSets> {
  const loads = chooseToolSets(new Map(Object.entries(SETS)), options.tools, ["inbox"]);
  if ((options.agent || options.channel) && !loads.includes(SETS.mailbox)) {
    throw new InboxError("invalid", "--agent and --channel are for the mailbox. Add --tools mailbox.");
  }
  const makers = await Promise.all(loads.map((load) => load(installation, options)));
  return (connection) => makers.map((make) => make(connection));
}
