import type { Database, Transaction } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import type { Location } from "../inbox/project.ts";
import type { LiveStore } from "../inbox/store.ts";
import { isReserved, USER } from "./names.ts";
import type { MailboxTables } from "./schema.ts";

export type MailboxTransaction = Transaction<MailboxTables>;

/** A client that stays, and so can own names. */
export interface AgentConnection {
  id: string;
  /** The process that it lives and dies with (see liveness.ts). Without one, it is live for as long as it keeps calling. */
  process?: string;
  /** The names that it has taken. */
  names: Set<string>;
}

/** One visit to one team's mailbox: what every operation is given. It holds no state, so make one for each request. */
export interface Mailbox {
  database: Database<MailboxTables>;
  team: string;
  /** Only the person may speak as `user`. Hosts decide this, and nothing else can. */
  isPerson?: boolean;
  /** The one name that the visitor may use. It then sees only that name's messages and tasks. */
  boundTo?: string;
  connection?: AgentConnection;
  /** Where messages to the person go, and the visitor's project there. */
  store: LiveStore;
  locate(): Promise<Location>;
  ttlSeconds: number;
  /** For each sender. */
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

/** Names a lock or a topic: the whole team's, or that of one thing in it. */
export const scoped = ({ team }: Pick<Mailbox, "team">, ...thing: [] | ["agent" | "task" | "lease", string]): string =>
  `mailbox ${team} ${thing.join(" ")}`;

/** Refuses to show one agent's affairs to a visitor that is bound to another. */
export function requireMayRead({ boundTo }: Mailbox, name: string): void {
  if (boundTo === undefined || boundTo === name) return;
  throw new InboxError(
    "forbidden",
    `This connection is bound to ${boundTo} and cannot act as ${name}. Use ${boundTo}.`,
  );
}

export function requireMayActAs(mailbox: Mailbox, name: string): void {
  requireMayRead(mailbox, name);
  if (!isReserved(name) || (name === USER && mailbox.isPerson)) return;
  throw new InboxError("forbidden", `The name ${name} belongs to the person's inbox. Use a name of your own.`);
}
