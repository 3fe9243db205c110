/** Calls the mailbox of the server that this machine is connected to. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Arguments, isRecord } from "../inbox/arguments.ts";
import { ignoreError } from "../inbox/debug.ts";
import { detailsIn, type ErrorCode, InboxError } from "../inbox/error.ts";
import { LIMITS, SECOND } from "../inbox/limits.ts";
import type { Project } from "../inbox/project.ts";
import { parseToken } from "../inbox/remote/connection.ts";
import { createApi, personTokenOf } from "../inbox/remote/remote-api.ts";
import { sharedProject } from "../inbox/remote/shared-name.ts";
import { excerpt } from "../inbox/text.ts";
import { readConnection } from "../local/connection.ts";
import { nodeDisk } from "../local/disk.ts";
import { nodeNetwork } from "../local/network.ts";
import { localFolder } from "../local/store.ts";
import { fetchPreviews, PREVIEWS_EVERY_MS } from "../previews/fetch.ts";
import { openPreviews, type PreviewSubscription } from "../previews/previews.ts";
import type { MailboxClient } from "./client.ts";
import { callReliably } from "./lost-replies.ts";
import type { Notify } from "./previews.ts";
import { ACKS_EVERY_FETCH, type MailboxToolName } from "./tools.ts";

/** The time-out of a call that may wait. It is longer than the longest wait. */
const WAIT_TIMEOUT_MS = (LIMITS.waitSeconds + 20) * SECOND;

/**
 * Opens the mailbox of the server that this machine is connected to. A token is bound to one name there, so an agent
 * can set its own in `AGENT_INBOX_MAILBOX_TOKEN`.
 */
export function openRemoteMailbox() {
  const connection = readConnection(localFolder());
  const { url, machine } = connection;
  const token = parseToken(process.env.AGENT_INBOX_MAILBOX_TOKEN || connection.agentToken, "The mailbox's");
  const api = createApi(nodeNetwork, url);
  const unconfirmedFolder = join(localFolder(), "unconfirmed-sends");

  /** Sends a call once. The caller decides whether to repeat it, and lost-replies.ts makes that safe. */
  function send(
    path: string,
    bearer: string,
    name: MailboxToolName,
    args: Arguments,
    body: object,
    signal?: AbortSignal,
  ) {
    const mayWait = Boolean(args.wait_seconds) || name === "msg_request";
    const headers = { accept: "application/json, text/event-stream" };
    return (mayWait ? createApi(nodeNetwork, url, WAIT_TIMEOUT_MS) : api)(path, {
      token: bearer,
      body,
      headers,
      signal,
      isOnceOnly: true,
    });
  }

  /** Makes one call over MCP. The server keeps no session, so one request is the whole exchange. */
  async function callOverMcp(
    name: MailboxToolName,
    args: Arguments,
    project: Project,
    signal?: AbortSignal,
  ): Promise<object> {
    const query = new URLSearchParams({
      tools: "mailbox",
      project: sharedProject(project, machine).path,
    });
    const params = { name, arguments: args, _meta: { [ACKS_EVERY_FETCH]: true } };
    const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
    const { body } = await send(`/api/mcp?${query}`, token, name, args, request, signal);
    const { result, error } = body as { result?: { structuredContent?: unknown }; error?: { message?: string } };
    const value = result?.structuredContent;
    if (!isRecord(value))
      throw new InboxError("unavailable", `${url}: ${excerpt(error?.message ?? "No result came.", 300)}`);
    if (typeof value.code === "string" && "error" in value)
      throw new InboxError(value.code as ErrorCode, String(value.error), { details: detailsIn(value.details) });
    return value;
  }

  /** Calls a tool as an agent in `project`. */
  const callTool = (name: MailboxToolName, args: Arguments, project: Project, signal?: AbortSignal): Promise<object> =>
    callReliably((...call) => callOverMcp(...call, project, signal), unconfirmedFolder, name, args);

  async function callAsPerson(name: MailboxToolName, args: Arguments): Promise<object> {
    const speaksAsUser = args.sender === "user" || args.from_agent === "user";
    const bearer = speaksAsUser ? personTokenOf(connection) : (connection.personToken ?? token);
    return (await send(`/api/mailbox/${name}`, bearer, name, args, { args })).body as object;
  }

  /**
   * Returns the command line's client. MCP callers are always agents, so the person's calls use the web app's routes.
   */
  function client(isPerson: boolean, locate: () => Promise<Project>): MailboxClient {
    const bearer = () => (isPerson ? (connection.personToken ?? token) : token);
    const get = async (path: string, query = {}) =>
      (await api(`${path}?${new URLSearchParams(query)}`, { token: bearer() })).body as never;
    return {
      async call(name, args = {}) {
        if (!isPerson) return (await callTool(name, args, await locate())) as never;
        return (await callReliably(callAsPerson, unconfirmedFolder, name, args)) as never;
      },
      thread: (id) => get(`/api/threads/${encodeURIComponent(id)}`),
      messages: (since, limit) => get("/api/mailbox/messages", { since, limit }),
      tasks: (filter) => get("/api/mailbox/tasks", filter),
      leases: () => get("/api/mailbox/leases"),
      async follow(check) {
        for (; ; await sleep(SECOND)) await check();
      },
    };
  }

  /** Relays previews until `signal` aborts: to `notify`, or without one to the file that the hosts read. */
  async function relayPreviews(subscription: PreviewSubscription, signal: AbortSignal, notify?: Notify): Promise<void> {
    const files = openPreviews(nodeDisk, localFolder(), subscription.agent);
    let written: string | undefined;
    while (!signal.aborted) {
      const previews = await fetchPreviews(api, token, subscription).catch(ignoreError("fetch previews"));
      if (previews && notify) await files.tell(previews, notify);
      else if (previews && JSON.stringify(previews) !== written) await files.write(previews);
      written = JSON.stringify(previews);
      // The sleep rejects only when the signal aborts, which ends the loop.
      await sleep(PREVIEWS_EVERY_MS, undefined, { signal }).catch(() => undefined);
    }
    if (!notify) await files.write([]);
  }

  const ownName = async (): Promise<string> =>
    ((await api("/api/session", { token })).body as { subject: string }).subject;

  return { callTool, ownName, client, relayPreviews };
}
