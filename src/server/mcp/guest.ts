import type { Agent } from "../../inbox/actor.ts";
import { InboxError } from "../../inbox/error.ts";
import { type Project, projectAt } from "../../inbox/project.ts";
import { PROJECT_NAME } from "../../inbox/remote/shared-name.ts";
import { excerpt } from "../../inbox/text.ts";
import type { RequestContext } from "../../mcp/server.ts";
import type { Exchange } from "../context.ts";
import type { Principal } from "../principal.ts";
import { hashOf } from "../tokens.ts";
import type { CallerCheck } from "./caller-check.ts";

/** A request over HTTP. All that is known of its sender comes with it, so any process can serve any request. */
export interface RemoteVisit extends RequestContext {
  principal: Principal;
  project: Project;
  /** The conversation, if the request's header or address names one. */
  label?: string;
  /** What to do at each heartbeat for as long as the request is held open. A call adds its own. */
  chores: (() => unknown)[];
  /** Absent for a quick call, which is never held. */
  callerCheck?: CallerCheck;
}

/** Where hosts put their conversation's id: Codex, then ChatGPT. */
const CONVERSATION_KEYS = ["threadId", "openai/session"];

/** Some hosts let their user set only headers, and some only the address. */
export const settingOf = (c: Exchange, name: "project" | "conversation" | "tools"): string | undefined =>
  (c.req.header(`agent-inbox-${name}`) ?? c.req.query(name))?.trim() || undefined;

/** A caller that names no project gets a list of its own. */
export function projectOf(c: Exchange): Project {
  const name = settingOf(c, "project")?.normalize();
  if (name === undefined) return projectAt(c.var.principal.subject.replaceAll(/[\\/]/g, "-"));
  if (PROJECT_NAME.test(name)) return projectAt(name);
  throw new InboxError(
    "invalid",
    `"${excerpt(name, 60)}" will not do as a project. Give a name and no path, as in ?project=shop or ?project=github.com/acme/shop.`,
  );
}

export function labelOf({ label, meta }: RemoteVisit): string | undefined {
  return label ?? CONVERSATION_KEYS.map((key) => meta[key]).find((value) => typeof value === "string");
}

/**
 * An agent, whatever the token may do elsewhere. Its conversation lies under the token's name, so it outlasts a
 * reconnection or a new token, and no caller can name another's. Its checkout is not known here, so it counts as one of
 * its own: two remote agents never share a yes.
 */
export function agentOf(visit: RemoteVisit): Agent & { conversation: string } {
  const { subject } = visit.principal;
  const label = labelOf(visit);
  const conversation = `remote:${subject}${label === undefined ? "" : `:${hashOf(label).slice(0, 16)}`}`;
  return { role: "agent", host: subject, isAuthenticated: true, conversation, checkout: conversation };
}
