import type { Server } from "@modelcontextprotocol/server";
import { ignoreError } from "../inbox/debug.ts";
import { boundName } from "../mailbox/arguments.ts";
import { openRemoteMailbox } from "../mailbox/remote.ts";
import { subscriptionOf } from "../previews/previews.ts";
import { channelTo, type MailboxOptions } from "./mailbox-stdio.ts";
import { mailboxToolsOver } from "./mailbox-tools.ts";
import type { ToolSet } from "./server.ts";

/**
 * The tools of the connected server's mailbox, for the client on standard input. They are listed even while the server
 * is unreachable.
 */
export function remoteMailbox({
  agent,
  channel,
  locate,
}: Pick<MailboxOptions, "agent" | "channel" | "locate">): ToolSet {
  const boundTo = boundName(agent ?? process.env.AGENT_INBOX_AGENT);
  const subscription = subscriptionOf(boundTo, process.env.AGENT_INBOX_TRUSTED);
  const stopping = new AbortController();
  let remote: ReturnType<typeof openRemoteMailbox> | undefined;
  let server: Server | undefined;
  let hasStarted = false;
  const open = () => (remote ??= openRemoteMailbox());

  function start(): void {
    if (!subscription || hasStarted) return;
    hasStarted = true;
    const relay = async () =>
      open().relayPreviews(subscription, stopping.signal, channel ? channelTo(() => server, boundTo) : undefined);
    // Settings that cannot be read are reported by the first call.
    relay().catch(ignoreError("relay the server's previews"));
  }

  const stop = (): void => stopping.abort();
  process.stdin.once("end", stop).once("close", stop);
  const tools = mailboxToolsOver(async (name, args, request) =>
    open().callTool(name, args, (await locate(request)).project, request.signal),
  );
  return {
    ...tools,
    experimental: channel ? { "claude/channel": {} } : undefined,
    onServer(latest) {
      server = latest;
      if (channel) latest.oninitialized = start;
      else start();
    },
  };
}
