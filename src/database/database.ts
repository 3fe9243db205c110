import type { Kysely } from "kysely";
import type { Cipher } from "./cipher.ts";

/** The interfaces through which every optional feature uses the database, whether it is SQLite or PostgreSQL. */

export type Dialect = "sqlite" | "postgres";

/** Tables whose shape the code does not know: a migration's, or those of any feature. */
// biome-ignore lint/suspicious/noExplicitAny: this is how kysely spells it
export type AnyTables = any;

/**
 * One step of a feature's tables, run in a transaction. Once released it never changes.
 * `text`, `integer` and `bigint` read the same on both databases. Keep times as milliseconds in a `bigint`, flags as 0
 * or 1, and JSON as text.
 */
export type Migration = (sql: Kysely<AnyTables>, dialect: Dialect) => Promise<unknown>;

/** A feature's tables, declared in that feature's own folder. */
export interface Schema<Tables> {
  feature: string;
  /** A migration's number is its place here, so new ones go last. */
  migrations: Migration[];
  /**
   * The columns that are written through `cipher.seal`. A feature that has some opens only with the right key, and
   * what they already hold is encrypted when a key is first set.
   */
  sealed?: { [Table in keyof Tables]?: (keyof Tables[Table] & string)[] };
  /** Runs when a key is first set, to remove whatever else was made from the plain text. */
  onFirstKey?: Migration;
}

export interface Transaction<Tables> {
  /** Another feature's tables are reached through `sql.withTables<Theirs>()`. */
  sql: Kysely<Tables>;
  /** Takes more locks, for names that are known only after a read. Read again afterwards. */
  lock(...names: string[]): Promise<void>;
  /** Wakes those who watch these topics, in every process, if the transaction commits. */
  signal(...topics: string[]): void;
}

/** One feature's view of the database. A full disk, a server that is down and the like are InboxErrors. */
export interface Database<Tables> {
  dialect: Dialect;
  /** The file, or the server's address without its password. */
  location: string;
  /** Runs queries that only read. Never use it inside `write`. */
  read: Kysely<Tables>;
  /**
   * Runs `work` in a transaction. Transactions that share a lock's name run one after another, across processes, and
   * each sees what the last one wrote. `work` runs again after a deadlock, so it must do nothing but query.
   */
  write<Result>(locks: string[], work: (transaction: Transaction<Tables>) => Promise<Result>): Promise<Result>;
  /**
   * Calls `onChange` at each signal on `topic`, and sometimes when nothing changed, as after a lost connection. It
   * resolves, with the function that stops it, once it is watching. Read after that, so that no change is missed.
   */
  watch(topic: string, onChange: () => void): Promise<() => void>;
  cipher: Cipher;
}

/** A process's database, which its features share. Nothing is opened or created until the first `use`. */
export interface Storage {
  dialect: Dialect;
  location: string;
  /** Brings a feature's tables up to date. It costs nothing after the first success, so call it for each request. */
  use<Tables>(schema: Schema<Tables>): Promise<Database<Tables>>;
  /** Whether a table exists. This never creates the database file. */
  hasTable(name: string): Promise<boolean>;
  close(): Promise<void>;
}

/** What SQLite and PostgreSQL each provide. */
export interface Engine extends Pick<Database<AnyTables>, "read" | "write" | "watch"> {
  hasTable(name: string): Promise<boolean>;
  /** Rewrites these tables, so that nothing that was overwritten stays in their files. */
  scrub(tables: string[]): Promise<void>;
  close(): Promise<void>;
}
