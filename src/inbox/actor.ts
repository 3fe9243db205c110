import type { Place } from "./item.ts";

export const PERSON = "you";
const SCRIPT = "script";

export interface Agent extends Place {
  role: "agent";
  host: string;
  /** `host` is the name on a server's credential, and not the agent's own word. */
  isAuthenticated?: boolean;
  /** Absent where the host does not say. Such an agent can ask, but no answer can be carried to it. */
  conversation?: string;
  subagent?: string;
}

/** Who makes a change. Only the person's own hands make the `person`; hosts decide that, and nothing else can. */
export type Actor = Agent | ({ role: "person" | "script"; teammate?: string } & Place);

/** Which person acts, on a server that has several. */
export const teammateOf = (actor: Actor): string | undefined => (actor.role === "person" ? actor.teammate : undefined);

/** The name that an item records as its `source` or `closedBy`. No host can take the person's or a script's. */
export function nameOf(actor: Actor): string {
  if (actor.role !== "agent") return actor.role === "person" ? PERSON : SCRIPT;
  const name =
    actor.host
      .toLowerCase()
      .replace(/[^a-z0-9._-]+/g, "-")
      .slice(0, 40) || "agent";
  return name === PERSON || name === SCRIPT ? `${name}-agent` : name;
}

export function roleOf(name: string | undefined): Actor["role"] {
  if (name === PERSON) return "person";
  return name === SCRIPT || name === undefined ? "script" : "agent";
}
