import type { Kysely } from "kysely";
import type { Database, Storage } from "../database/database.ts";
import type { Store } from "../inbox/store.ts";
import { SCHEMA, type SourceTables } from "./schema.ts";

/** What every operation on the sources needs: their tables, the team, and that team's inboxes. */
export interface SourcesContext {
  database: Database<SourceTables>;
  team: string;
  store: Store;
}

export type Sql = Kysely<SourceTables>;

export async function openSources(storage: Storage, team: string, store: Store): Promise<SourcesContext> {
  return { database: await storage.use(SCHEMA), team, store };
}

export const topicOf = (team: string): string => `sources:${team}`;

/** Runs `work` in a transaction. A team's changes run one after another, and each wakes the team's watchers. */
export const change = <Result>(
  { database, team }: SourcesContext,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> =>
  database.write([topicOf(team)], ({ sql, signal }) => {
    signal(topicOf(team));
    return work(sql);
  });

/** Calls `onChange` when any process changes the team's notifications, tasks or sources. */
export const watchSources = ({ database, team }: SourcesContext, onChange: () => void): Promise<() => void> =>
  database.watch(topicOf(team), onChange);
