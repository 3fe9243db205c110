import type { Compilable, CompiledQuery, Kysely, QueryResult } from "kysely";
import { runOf } from "./connection.ts";

/** Caches compiled queries, for hot paths. */

class Placeholder {
  readonly name: string | symbol;
  constructor(name: string | symbol) {
    this.name = name;
  }
}

const PLACEHOLDERS = new Proxy({}, { get: (_, name) => new Placeholder(name) });

/**
 * Returns a query that is compiled once for each dialect, and then only given values. `build` gets placeholders: it may
 * put them in the query, but must not inspect them.
 */
export function prepared<Tables, Values extends object, Row>(
  build: (sql: Kysely<Tables>, values: Values) => Compilable<Row>,
): (sql: Kysely<Tables>, values: Values) => Promise<QueryResult<Row>> {
  const queries = new Map<unknown, CompiledQuery<Row>>();
  return (sql, values) => {
    const dialect = sql.getExecutor().adapter.constructor;
    const query = queries.get(dialect) ?? build(sql, PLACEHOLDERS as Values).compile();
    queries.set(dialect, query);
    const parameters = query.parameters.map((each) =>
      each instanceof Placeholder ? values[each.name as keyof Values] : each,
    );
    return runOf(sql)(query.sql, parameters);
  };
}
