import {
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { InboxError, messageOf } from "../inbox/error.ts";
import { PLAIN_TEXT_REFUSED, wrongKey } from "./cipher.ts";
import type { AnyTables, Dialect } from "./database.ts";

/** Adapts our SQLite and PostgreSQL engines to kysely, the query builder. */

/** Runs one statement. */
export type Run = (sql: string, parameters?: readonly unknown[]) => Promise<QueryResult<AnyTables>>;

const PARTS = {
  sqlite: { Adapter: SqliteAdapter, Compiler: SqliteQueryCompiler, Introspector: SqliteIntrospector },
  postgres: { Adapter: PostgresAdapter, Compiler: PostgresQueryCompiler, Introspector: PostgresIntrospector },
};

/** Refuses text with a NUL. PostgreSQL would reject it, and SQLite would cut the text there. */
function refuseNul(parameters: readonly unknown[]): void {
  if (parameters.some((value) => typeof value === "string" && value.includes("\0"))) {
    throw new InboxError("invalid", "The text holds a NUL character, which cannot be stored. Remove it.");
  }
}

function explainMissingKey(error: unknown): never {
  throw messageOf(error).includes(PLAIN_TEXT_REFUSED) ? wrongKey(false) : error;
}

const runs = new WeakMap<object, Run>();

/** Returns the function that `sql` runs its statements with, for a caller that skips kysely's overhead. */
export const runOf = (sql: Kysely<AnyTables>): Run => runs.get(sql.getExecutor().adapter) as Run;

/**
 * Creates a kysely instance that runs its statements with `run`. The engines manage connections and transactions
 * themselves.
 */
export function kyselyOver(dialect: Dialect, run: Run): Kysely<AnyTables> {
  const { Adapter, Compiler, Introspector } = PARTS[dialect];
  const unsupported = (): never => {
    throw new Error("Use Database.write for a transaction, and pages in place of a stream.");
  };
  const checkedRun: Run = (sql, parameters = []) => {
    refuseNul(parameters);
    return run(sql, parameters).catch(explainMissingKey);
  };
  const adapter = new Adapter();
  runs.set(adapter, checkedRun);
  const connection: DatabaseConnection = {
    executeQuery: (query) => checkedRun(query.sql, query.parameters),
    streamQuery: unsupported,
  };
  return new Kysely({
    dialect: {
      createAdapter: () => adapter,
      createQueryCompiler: () => new Compiler(),
      createIntrospector: (sql) => new Introspector(sql),
      createDriver: () =>
        Object.assign(new DummyDriver(), { acquireConnection: async () => connection, beginTransaction: unsupported }),
    },
  });
}
