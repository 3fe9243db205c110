import { isoOf } from "../inbox/item.ts";
import { excerpt } from "../inbox/text.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import type { ActionType, FailureGroup, SourceName, SourceStatus } from "./model.ts";
import type { FailureRow } from "./schema.ts";

/** The record of actions that a source refused. Each stays until it is dismissed, or the action is tried again. */

const GROUPS_LISTED = 3;
const TITLES_NAMED = 3;

const ATTEMPTS: Record<ActionType, (title: string) => string> = {
  mark_read: (title) => `mark ${title} read`,
  delete: (title) => `delete ${title}`,
  unsubscribe: (title) => `unsubscribe from ${title}`,
  snooze_until: (title) => `snooze ${title}`,
  create_task: (title) => `make a task of ${title}`,
  update_task: (title) => `change the task ${title}`,
};

/** Says which action failed on what, and why, as in: Could not delete “Tax” and “Refunds”. GitHub refused (403). */
export function failureTextOf(type: ActionType, titles: string[], cause: string, unnamed = 0): string {
  const names = [...titles.map((title) => `“${excerpt(title, 60)}”`), ...(unnamed > 0 ? [`${unnamed} more`] : [])];
  return `Could not ${ATTEMPTS[type](new Intl.ListFormat("en-GB").format(names))}. ${cause}`;
}

export async function recordFailure(sql: Sql, failure: Omit<FailureRow, "failed_at">): Promise<void> {
  await forgetFailure(sql, failure.target_id, failure.type);
  await sql
    .insertInto("source_failures")
    .values({ ...failure, failed_at: Date.now() })
    .execute();
}

export const forgetFailure = (sql: Sql, targetId: string, type: ActionType) =>
  sql.deleteFrom("source_failures").where("target_id", "=", targetId).where("type", "=", type).execute();

/** The text of an action's failure, if it has one. */
export async function findFailure({ database, team }: SourcesContext, target_id: string, type: ActionType) {
  const rows = database.read.selectFrom("source_failures").where((eb) => eb.and({ team, target_id, type }));
  const row = await rows.select(["title", "cause"]).executeTakeFirst();
  return row && failureTextOf(type, [row.title], row.cause);
}

/** A source's latest failures. Those of one type and cause are listed as one, since a bulk action can make thousands. */
export async function listFailures(
  sql: Sql,
  team: string,
  source: SourceName,
): Promise<Pick<SourceStatus, "failures" | "olderFailures">> {
  const all = sql.selectFrom("source_failures").where((eb) => eb.and({ team, source }));
  const groups = await all
    .select(["type", "cause"])
    .select(({ fn }) => [fn.max("seq").as("id"), fn.max("failed_at").as("at"), fn.countAll<number>().as("count")])
    .groupBy(["type", "cause"])
    .orderBy("id", "desc")
    .execute();
  const failures: FailureGroup[] = [];
  for (const { type, cause, id, at, count } of groups.slice(0, GROUPS_LISTED)) {
    const latest = all
      .select("title")
      .where((eb) => eb.and({ type, cause }))
      .orderBy("seq", "desc")
      .limit(TITLES_NAMED);
    const titles = (await latest.execute()).map(({ title }) => title);
    failures.push({ id, text: failureTextOf(type, titles, cause, count - titles.length), at: isoOf(at) });
  }
  return { failures, olderFailures: groups.slice(GROUPS_LISTED).reduce((sum, { count }) => sum + count, 0) };
}

/** Dismisses one listed failure, or all of a source's, or with neither all of the team's. Returns how many actions. */
export const dismissFailures = (context: SourcesContext, { source, id }: { source?: SourceName; id?: number }) =>
  change(context, async (sql): Promise<number> => {
    const own = { team: context.team, source };
    const group = sql
      .selectFrom("source_failures")
      .select(["type", "cause"])
      .where((eb) => eb.and({ ...own, seq: id }));
    const alike = id === undefined ? {} : await group.executeTakeFirst();
    if (!alike) return 0;
    const all = sql.deleteFrom("source_failures").where((eb) => eb.and({ ...own, ...alike }));
    // One that came after the list was shown stays.
    const { numDeletedRows } = await (id === undefined ? all : all.where("seq", "<=", id)).executeTakeFirstOrThrow();
    return Number(numDeletedRows);
  });
