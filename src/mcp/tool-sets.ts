import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import type { Installation } from "../local/installation.ts";
import { inboxTools, type Visitor } from "./inbox-tools.ts";
import type { ToolSet, Visit } from "./server.ts";

type Identify = (visit: Visit) => Promise<Visitor>;
export type ToolSets = (identify: Identify) => ToolSet[];

/** The options of `agent-inbox mcp`. */
export interface Choice {
  tools?: string;
  agent?: string;
  channel?: boolean;
}

/** What `--tools` can name. Each loads only when it is named. */
const SETS: Record<string, (installation: Installation, choice: Choice) => Promise<(identify: Identify) => ToolSet>> = {
  inbox: async () => inboxTools,
  async mailbox(installation, { agent, channel }) {
    const { stdioMailbox } = await import("./mailbox-stdio.ts");
    return (identify) =>
      stdioMailbox({
        installation,
        agent,
        channel,
        async locate(visit) {
          const { project, actor } = (await identify(visit)).caller;
          return { project, place: { checkout: actor.checkout, branch: actor.branch } };
        },
      });
  },
};

export async function toolSets(installation: Installation, choice: Choice): Promise<ToolSets> {
  const names = new Set(choice.tools?.toLowerCase().match(/[^\s,]+/g) ?? ["inbox"]);
  if ((choice.agent || choice.channel) && !names.has("mailbox")) {
    throw new InboxError("invalid", "--agent and --channel are for the mailbox. Add --tools mailbox.");
  }
  const makers = await Promise.all(
    [...names].map((name) => {
      const load = Object.hasOwn(SETS, name) ? SETS[name] : undefined;
      if (load) return load(installation, choice);
      throw new InboxError(
        "invalid",
        `There are no ${excerpt(name, 40)} tools. --tools takes ${Object.keys(SETS).join(", ")}.`,
      );
    }),
  );
  return (identify) => makers.map((make) => make(identify));
}
