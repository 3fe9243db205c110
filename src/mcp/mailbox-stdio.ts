import type { Server } from "@modelcontextprotocol/server";
import { ignoreError } from "../inbox/debug.ts";
import type { Location } from "../inbox/project.ts";
import type { LiveStore } from "../inbox/store.ts";
import type { Installation } from "../local/installation.ts";
import { boundName } from "../mailbox/arguments.ts";
import type { MailboxConnection } from "../mailbox/connection.ts";
import { listenerOf } from "../previews/previews.ts";
import { mailboxTools } from "./mailbox-tools.ts";
import type { RequestContext, ToolSet } from "./server.ts";

export interface MailboxOptions {
  installation: Installation;
  /** The one name that this connection may use. */
  agent?: string;
  /** Previews go to Claude Code as channel events, in place of the file that the plugin reads. */
  channel?: boolean;
  store(): LiveStore;
  locate(request: RequestContext): Promise<Location>;
}

/** Late enough that the host has its list of tools first. */
const ARRIVAL_MS = 100;

export const channelTo = (server: () => Server | undefined, agent: string | undefined) => async (content: string) => {
  await server()?.notification({ method: "notifications/claude/channel", params: { content, meta: { agent } } });
  return true;
};

/** The mailbox for the one client on standard input. It is opened by the first call, or soon after the start if bound. */
export function stdioMailbox({ installation, agent, channel, store, locate }: MailboxOptions): ToolSet {
  const boundTo = boundName(agent ?? process.env.AGENT_INBOX_AGENT);
  const listener = listenerOf(boundTo, process.env.AGENT_INBOX_TRUSTED);
  let connecting: Promise<MailboxConnection> | undefined;
  let server: Server | undefined;
  let hasDeparted = false;
  let arrival: NodeJS.Timeout | undefined;

  const notify = channelTo(() => server, boundTo);

  function open(): Promise<MailboxConnection> {
    if (hasDeparted) return Promise.reject(new Error("The client has gone."));
    connecting ??= import("../mailbox/connection.ts")
      .then(({ connectToMailbox }) =>
        connectToMailbox(installation, { boundTo, store: store(), listener, notify: channel ? notify : undefined }),
      )
      .catch((error) => {
        connecting = undefined;
        throw error;
      });
    return connecting;
  }

  // A failure to open is reported by the first call, which tries again.
  function arrive(): void {
    if (boundTo) arrival ??= setTimeout(() => open().catch(ignoreError("open the mailbox")), ARRIVAL_MS).unref();
  }

  function depart(): void {
    hasDeparted = true;
    clearTimeout(arrival);
    connecting?.then(({ end }) => end()).catch(ignoreError("close the mailbox"));
  }

  process.stdin.once("end", depart).once("close", depart);
  return {
    ...mailboxTools(async (request) => {
      const { mailbox, noteCall } = await open();
      noteCall();
      return { ...mailbox, locate: () => locate(request) };
    }),
    experimental: channel ? { "claude/channel": {} } : undefined,
    onServer(latest) {
      server = latest;
      // A channel event that came before the client was ready would be dropped.
      if (channel) latest.oninitialized = arrive;
      else arrive();
    },
  };
}
