import type { Agent } from "../../inbox/actor.ts";
import { InboxError } from "../../inbox/error.ts";
import { type Project, projectAt } from "../../inbox/project.ts";
import { isProjectName } from "../../inbox/remote/shared-name.ts";
import { excerpt } from "../../inbox/text.ts";
import type { RequestContext } from "../../mcp/server.ts";
import type { HttpContext } from "../context.ts";
import type { Principal } from "../principal.ts";
import { hashOf } from "../tokens.ts";
import type { CallerCheck } from "./caller-check.ts";

/** Works out the project, conversation and agent of an MCP request that came over HTTP. */

/** An MCP request over HTTP. It carries all that is known of its sender, so any process can serve it. */
export interface RemoteRequest extends RequestContext {
  principal: Principal;
  project: Project;
  /** The conversation, if the request's header or address names one. */
  label?: string;
  /** Functions that run at each heartbeat while the request is held open. A tool call adds its own. */
  heartbeatTasks: (() => unknown)[];
  /** Absent for a quick call, which is never held. */
  callerCheck?: CallerCheck;
  /** The key under which a later request can cancel this one. Absent without a session. */
  callKey?: string;
}

/** Where hosts put their conversation's id: Codex, then ChatGPT. */
const CONVERSATION_KEYS = ["threadId", "openai/session"];

/** Reads a setting from a header or the query. Some hosts let their user set only headers, and some only the URL. */
export const settingOf = (c: HttpContext, name: "project" | "conversation" | "tools"): string | undefined =>
  (c.req.header(`agent-inbox-${name}`) ?? c.req.query(name))?.trim() || undefined;

/** Returns the project that the request names. A caller that names none gets a list of its own. */
export function projectOf(c: HttpContext): Project {
  const name = settingOf(c, "project")?.normalize();
  if (name === undefined) return projectAt(c.var.principal.subject.replaceAll(/[\\/]/g, "-"));
  if (isProjectName(name)) return projectAt(name);
  throw new InboxError(
    "invalid",
    `"${excerpt(name, 60)}" will not do as a project. Give a name and no path, as in ?project=shop or ?project=github.com/acme/shop.`,
  );
}

export function labelOf({ label, meta }: RemoteRequest): string | undefined {
  return label ?? CONVERSATION_KEYS.map((key) => meta[key]).find((value) => typeof value === "string");
}

/**
 * Returns the request's actor, which is always an agent, even with a `person` token. Its conversation id includes the
 * token's name, so it survives a reconnection or a new token, and no caller can name another's. Its checkout is
 * unknown, so each conversation counts as a checkout of its own, and two remote agents never share an approval.
 */
export function agentOf(request: RemoteRequest): Agent & { conversation: string } {
  const { subject } = request.principal;
  const label = labelOf(request);
  const conversation = `remote:${subject}${label === undefined ? "" : `:${hashOf(label).slice(0, 16)}`}`;
  return { role: "agent", host: subject, isAuthenticated: true, conversation, checkout: conversation };
}
