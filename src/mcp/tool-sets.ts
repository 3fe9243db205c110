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
export interface Choice {
  tools?: string;
  agent?: string;
  channel?: boolean;
}

type Load = (installation: Installation, choice: Choice) => Promise<(connection: StdioConnection) => ToolSet>;

/** What `--tools` can name. Each loads only when it is named. */
const SETS: Record<"inbox" | "mailbox" | "sources", Load> = {
  inbox:
    async () =>
    ({ identify }) =>
      inboxTools(identify),
  async mailbox(installation, { agent, channel }) {
    const stdioMailbox: (options: MailboxOptions) => ToolSet = isConnected()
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

export async function toolSets(installation: Installation, choice: Choice): Promise<ToolSets> {
  const loads = chooseToolSets(new Map(Object.entries(SETS)), choice.tools, ["inbox"]);
  if ((choice.agent || choice.channel) && !loads.includes(SETS.mailbox)) {
    throw new InboxError("invalid", "--agent and --channel are for the mailbox. Add --tools mailbox.");
  }
  const makers = await Promise.all(loads.map((load) => load(installation, choice)));
  return (connection) => makers.map((make) => make(connection));
}
