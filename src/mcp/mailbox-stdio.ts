import type { Server } from "@modelcontextprotocol/server";
import { ignoreError } from "../inbox/debug.ts";
import type { Location } from "../inbox/project.ts";
import type { LiveStore } from "../inbox/store.ts";
import type { Installation } from "../local/installation.ts";
import { boundName } from "../mailbox/arguments.ts";
import type { MailboxConnection } from "../mailbox/connection.ts";
import { subscriptionOf } from "../previews/previews.ts";
import { mailboxTools } from "./mailbox-tools.ts";
import type { RequestContext, ToolSet } from "./server.ts";

/** The tools of this machine's mailbox, for the MCP client on standard input. */

export interface MailboxOptions {
  installation: Installation;
  /** The one name that this connection may use. */
  agent?: string;
  /** Previews go to Claude Code as channel events, in place of the file that the plugin reads. */
  channel?: boolean;
  store(): LiveStore;
  locate(request: RequestContext): Promise<Location>;
}

/** The delay before a bound connection opens the mailbox, so that the host gets its list of tools first. */
const OPEN_DELAY_MS = 100;

export const channelTo = (server: () => Server | undefined, agent: string | undefined) => async (content: string) => {
  await server()?.notification({ method: "notifications/claude/channel", params: { content, meta: { agent } } });
  return true;
};

/** Returns the tool set. The first call opens the mailbox; a bound connection opens it soon after the start. */
export function stdioMailbox({ installation, agent, channel, store, locate }: MailboxOptions): ToolSet {
  const boundTo = boundName(agent ?? process.env.AGENT_INBOX_AGENT);
  const subscription = subscriptionOf(boundTo, process.env.AGENT_INBOX_TRUSTED);
  let connecting: Promise<MailboxConnection> | undefined;
  let server: Server | undefined;
  let isStopped = false;
  let openTimer: NodeJS.Timeout | undefined;

  const notify = channelTo(() => server, boundTo);

  function open(): Promise<MailboxConnection> {
    if (isStopped) return Promise.reject(new Error("The client has gone."));
    connecting ??= import("../mailbox/connection.ts")
      .then(({ connectToMailbox }) =>
        connectToMailbox(installation, { boundTo, store: store(), subscription, notify: channel ? notify : undefined }),
      )
      .catch((error) => {
        connecting = undefined;
        throw error;
      });
    return connecting;
  }

  // A failure to open is reported by the first call, which tries again.
  function start(): void {
    if (boundTo) openTimer ??= setTimeout(() => open().catch(ignoreError("open the mailbox")), OPEN_DELAY_MS).unref();
  }

  function stop(): void {
    isStopped = true;
    clearTimeout(openTimer);
    connecting?.then(({ end }) => end()).catch(ignoreError("close the mailbox"));
  }

  process.stdin.once("end", stop).once("close", stop);
  return {
    ...mailboxTools(async (request) => {
      const { mailbox, onCall } = await open();
      onCall();
      return { ...mailbox, locate: () => locate(request) };
    }),
    experimental: channel ? { "claude/channel": {} } : undefined,
    onServer(latest) {
      server = latest;
      // A channel event that came before the client was ready would be dropped.
      if (channel) latest.oninitialized = start;
      else start();
    },
  };
}
