import type { Server } from "@modelcontextprotocol/server";
import type { Location } from "../inbox/project.ts";
import type { LiveStore } from "../inbox/store.ts";
import type { Installation } from "../local/installation.ts";
import { boundName } from "../mailbox/arguments.ts";
import type { Stay } from "../mailbox/stay.ts";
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
  let staying: Promise<Stay> | undefined;
  let server: Server | undefined;
  let hasDeparted = false;
  let arrival: NodeJS.Timeout | undefined;

  const notify = channelTo(() => server, boundTo);

  function open(): Promise<Stay> {
    if (hasDeparted) return Promise.reject(new Error("The client has gone."));
    staying ??= import("../mailbox/stay.ts")
      .then(({ stay }) =>
        stay(installation, { boundTo, store: store(), listener, notify: channel ? notify : undefined }),
      )
      .catch((error) => {
        staying = undefined;
        throw error;
      });
    return staying;
  }

  // A failure to open is reported by the first call, which tries again.
  function arrive(): void {
    if (boundTo) arrival ??= setTimeout(() => open().catch(() => undefined), ARRIVAL_MS).unref();
  }

  function depart(): void {
    hasDeparted = true;
    clearTimeout(arrival);
    staying?.then(({ end }) => end()).catch(() => undefined);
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
