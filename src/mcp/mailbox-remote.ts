import type { Server } from "@modelcontextprotocol/server";
import { ignoreError } from "../inbox/debug.ts";
import { boundName } from "../mailbox/arguments.ts";
import { openRemoteMailbox } from "../mailbox/remote.ts";
import { listenerOf } from "../previews/previews.ts";
import { channelTo, type MailboxOptions } from "./mailbox-stdio.ts";
import { mailboxToolsOver } from "./mailbox-tools.ts";
import type { ToolSet } from "./server.ts";

/** The server's mailbox, for the one client on standard input. The tools are listed even while the server is away. */
export function remoteMailbox({
  agent,
  channel,
  locate,
}: Pick<MailboxOptions, "agent" | "channel" | "locate">): ToolSet {
  const boundTo = boundName(agent ?? process.env.AGENT_INBOX_AGENT);
  const listener = listenerOf(boundTo, process.env.AGENT_INBOX_TRUSTED);
  const leaving = new AbortController();
  let remote: ReturnType<typeof openRemoteMailbox> | undefined;
  let server: Server | undefined;
  let hasArrived = false;
  const open = () => (remote ??= openRemoteMailbox());

  function arrive(): void {
    if (!listener || hasArrived) return;
    hasArrived = true;
    const relay = async () =>
      open().relayPreviews(listener, leaving.signal, channel ? channelTo(() => server, boundTo) : undefined);
    // Settings that cannot be read are reported by the first call.
    relay().catch(ignoreError("relay the server's previews"));
  }

  const leave = (): void => leaving.abort();
  process.stdin.once("end", leave).once("close", leave);
  const tools = mailboxToolsOver(async (name, args, visit) =>
    open().callTool(name, args, (await locate(visit)).project, visit.signal),
  );
  return {
    ...tools,
    experimental: channel ? { "claude/channel": {} } : undefined,
    onServer(latest) {
      server = latest;
      if (channel) latest.oninitialized = arrive;
      else arrive();
    },
  };
}
