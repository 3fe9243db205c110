import type { Server } from "@modelcontextprotocol/server";
import { type DeliveryState, isWakingOn } from "../inbox/agents/delivery.ts";
import { InboxError } from "../inbox/error.ts";
import type { LiveStore } from "../inbox/store.ts";
import { oneLine } from "../inbox/text.ts";
import { alertFromBackground } from "../local/alert.ts";
import { nodeDisk } from "../local/disk.ts";
import { locateFolder, openStore } from "../local/store.ts";
import { createCodexWaker } from "./codex-waker.ts";
import type { McpCaller } from "./inbox-tools.ts";
import { originOf } from "./origin.ts";
import type { RequestContext } from "./server.ts";

/** These hosts have no band. The ring comes with the write, because the call may then be held for minutes. */
function ringing(store: LiveStore): LiveStore {
  return {
    ...store,
    async dispatch(project, action, actor) {
      const change = await store.dispatch(project, action, actor);
      if (action.type === "flag") await alertFromBackground({ store, project, actor }, change.items);
      return change;
    },
  };
}

/** A mistyped folder would get a list that nobody looks at. A call's result is seen; a server's exit seldom is. */
async function requireFolder(folder: string): Promise<void> {
  if ((await nodeDisk.stat(folder))?.isFolder ?? (await locateFolder(folder)).isRemembered) return;
  throw new InboxError(
    "invalid",
    `There is no folder ${oneLine(folder)}. Ask the user to correct --project in this server's settings.`,
  );
}

/** Knows who is calling a server that a host on this machine has started, and sees that their answers reach them. */
export function openReception(folder: string | undefined, server: () => Server) {
  const thisConnection = crypto.randomUUID();
  const deliveryStates = new Map<string, DeliveryState>();
  const mayWake = isWakingOn(process.env.AGENT_INBOX_WAKE);
  let opened: LiveStore | undefined;
  const store = (): LiveStore => (opened ??= ringing(openStore()));
  const waker = createCodexWaker(store, deliveryStates);
  // A resumed thread has questions open before it makes any call.
  if (mayWake && process.env.AGENT_INBOX_HOST === "codex") waker.start();

  async function identify(request: RequestContext): Promise<McpCaller> {
    if (folder !== undefined) await requireFolder(folder);
    const origin = await originOf(request, server());
    const { host, conversation = thisConnection, subagent } = origin;
    const { project, place } = await locateFolder(folder ?? origin.folder);
    const canWake = mayWake && origin.isWakeable === true;
    if (canWake && host === "codex") await waker.expect(conversation, folder ?? origin.folder, origin.executable);
    const deliveryState = deliveryStates.get(conversation) ?? {};
    deliveryStates.set(conversation, deliveryState);
    return {
      caller: { store: store(), project, actor: { role: "agent", host, conversation, subagent, ...place } },
      deliveryState,
      canWake,
    };
  }

  return { identify, store, close: waker.stop };
}
