import type { Database, Transaction } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import type { Location } from "../inbox/project.ts";
import type { LiveStore } from "../inbox/store.ts";
import { isReserved, USER } from "./names.ts";
import type { MailboxTables } from "./schema.ts";

/** The context that every mailbox operation receives, and the checks of which names its caller may use. */

export type MailboxTransaction = Transaction<MailboxTables>;

/** A long-lived client, which can own names. */
export interface AgentConnection {
  id: string;
  /** The process that holds it (see liveness.ts). Without one, it counts as live for as long as it keeps calling. */
  process?: string;
  /** The names that it has taken. */
  names: Set<string>;
}

/** One caller's access to one team's mailbox. It holds no state, so make one for each request. */
export interface Mailbox {
  database: Database<MailboxTables>;
  team: string;
  /** Whether the caller is the person, who alone may send as `user`. The host sets this, and no tool argument can. */
  isPerson?: boolean;
  /** The one name that the caller may use. It then sees only that name's messages and tasks. */
  boundTo?: string;
  connection?: AgentConnection;
  /** The store in which messages to the person become items. `locate` gives the caller's project in it. */
  store: LiveStore;
  locate(): Promise<Location>;
  ttlSeconds: number;
  /** The rate limit for each sender. */
  sendsPerMinute?: number;
  /** Ends a wait, and keeps a fetch from taking messages that nobody would receive. */
  signal?: AbortSignal;
  /**
   * Set for a caller across a network, whose connection can go silent. It says whether a result that is sent now will
   * reach the caller. If that is in doubt, the messages in the result are kept for the next read too.
   */
  isCallerListening?(hasWaited: boolean): Promise<boolean>;
  /** Identifies this call, if its caller can cancel it after the result has been sent. See `undoFetch`. */
  callKey?: string;
}

/** Returns the name of a database lock or topic, for the whole team or for one agent, task or lease. */
export const scoped = ({ team }: Pick<Mailbox, "team">, ...thing: [] | ["agent" | "task" | "lease", string]): string =>
  `mailbox ${team} ${thing.join(" ")}`;

/** Throws if the caller is bound to another name than this one. */
export function requireMayRead({ boundTo }: Mailbox, name: string): void {
  if (boundTo === undefined || boundTo === name) return;
  throw new InboxError(
    "forbidden",
    `This connection is bound to ${boundTo} and cannot act as ${name}. Use ${boundTo}.`,
  );
}

/** Throws unless the caller may send and fetch under this name. Only the person may use `user`, and nobody `inbox`. */
export function requireMayActAs(mailbox: Mailbox, name: string): void {
  requireMayRead(mailbox, name);
  if (!isReserved(name) || (name === USER && mailbox.isPerson)) return;
  throw new InboxError("forbidden", `The name ${name} belongs to the person's inbox. Use a name of your own.`);
}
