import type { Compilable, CompiledQuery, Kysely, QueryResult } from "kysely";
import { runOf } from "./connection.ts";

class Slot {
  readonly name: string | symbol;
  constructor(name: string | symbol) {
    this.name = name;
  }
}

const SLOTS = new Proxy({}, { get: (_, name) => new Slot(name) });

/**
 * A query that is built once for each database and then only given values, for paths where building it would show.
 * `build` gets stand-ins for the values: it may place them, and may not look at them.
 */
export function prepared<Tables, Values extends object, Row>(
  build: (sql: Kysely<Tables>, values: Values) => Compilable<Row>,
): (sql: Kysely<Tables>, values: Values) => Promise<QueryResult<Row>> {
  const queries = new Map<unknown, CompiledQuery<Row>>();
  return (sql, values) => {
    const dialect = sql.getExecutor().adapter.constructor;
    const query = queries.get(dialect) ?? build(sql, SLOTS as Values).compile();
    queries.set(dialect, query);
    const parameters = query.parameters.map((each) =>
      each instanceof Slot ? values[each.name as keyof Values] : each,
    );
    return runOf(sql)(query.sql, parameters);
  };
}
