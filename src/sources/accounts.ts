import { InboxError } from "../inbox/error.ts";
import { isoOf } from "../inbox/item.ts";
import { excerpt, oneLine, plural } from "../inbox/text.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import { listFailures } from "./failures.ts";
import { connect } from "./http.ts";
import { SOURCE_LABELS, type SourceName, type SourceStatus } from "./model.ts";
import { SOURCES } from "./registry.ts";
import type { Account } from "./source.ts";
import { waitAdviceOf } from "./source-error.ts";

/** Adding, listing and removing sources. */

export interface SourceSettings {
  token: string;
  /** These two stay as they were when a source is added again without them. */
  baseUrl?: string;
  reaction?: string;
}

export const notConnected = (name: SourceName): InboxError =>
  new InboxError("not-found", `${SOURCE_LABELS[name]} is not connected. Run: agent-inbox source add ${name}`);

export const accountOf = (sql: Sql, team: string, name: SourceName) =>
  sql.selectFrom("source_accounts").selectAll().where("team", "=", team).where("source", "=", name).executeTakeFirst();

/** The address that a token for this source would go to. A token never travels unencrypted beyond this machine. */
export async function baseUrlFor(context: SourcesContext, name: SourceName, typed?: string): Promise<string> {
  if (typed === undefined)
    return (await accountOf(context.database.read, context.team, name))?.base_url ?? SOURCES[name].baseUrl;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  const isLocal = url?.protocol === "http:" && /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url && (url.protocol === "https:" || isLocal) && url.href === url.origin + url.pathname) {
    return url.href.replace(/\/+$/, "");
  }
  throw new InboxError(
    "invalid",
    `The base URL must be a plain https address, like ${SOURCES[name].baseUrl}, with no login or query. Only this machine may use http.`,
  );
}

/** Strips the space, quotes or "Bearer" that are copied along with a token. The error never repeats the token. */
function parseToken(typed: string): string {
  const token = typed
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .replace(/^Bearer +/i, "");
  if (/^[\w.~+/-]+=*$/.test(token)) return token;
  throw new InboxError("invalid", "That is not a token. Give the token alone, on one line.");
}

function parseReaction(name: SourceName, typed: string): string {
  if (name !== "slack") throw new InboxError("invalid", "Only Slack has reactions. Leave the reaction out.");
  const reaction = /^:?([\p{L}\d_+'-]{1,100}):?$/u.exec(typed.trim())?.[1];
  if (reaction) return reaction.toLowerCase();
  throw new InboxError("invalid", `"${excerpt(typed, 30)}" is not an emoji's name. Write it as Slack does, like eyes.`);
}

/** Stores a token once its source has accepted it. A new token for the same account keeps all data and queued actions. */
export async function addSource(context: SourcesContext, name: SourceName, settings: SourceSettings): Promise<Account> {
  const { team, database } = context;
  const token = parseToken(settings.token);
  const baseUrl = await baseUrlFor(context, name, settings.baseUrl);
  const reaction = settings.reaction === undefined ? undefined : parseReaction(name, settings.reaction);
  const found = await SOURCES[name].identify(connect(name, SOURCES[name], { baseUrl, token, tries: 2 }));

  return change(context, async (sql) => {
    const before = await accountOf(sql, team, name);
    const known: Account | undefined = before && JSON.parse(before.account);
    if (known && known.id !== found.id) {
      throw new InboxError(
        "conflict",
        `${SOURCE_LABELS[name]} is connected as ${known.name}, and this token is another account's. First run: agent-inbox source remove ${name}`,
      );
    }
    const account = { ...found, name: oneLine(found.name), reaction: reaction ?? known?.reaction ?? found.reaction };
    const columns = {
      base_url: baseUrl,
      token: database.cipher.seal(token),
      account: JSON.stringify(account),
      feeds: "{}",
      error: null,
      retry_at: null,
      warnings: "{}",
      method_limits: "{}",
      quiet_until: 0,
      holder: null,
      held_until: 0,
    };
    await sql
      .insertInto("source_accounts")
      .values({ team, source: name, ...columns })
      .onConflict((conflict) => conflict.columns(["team", "source"]).doUpdateSet(columns))
      .execute();
    return account;
  });
}

export async function listSources(
  { database, team }: SourcesContext,
  sql: Sql = database.read,
): Promise<SourceStatus[]> {
  const rows = await sql
    .selectFrom("source_accounts as account")
    .select(["source", "account", "base_url", "synced_at", "error", "retry_at", "warnings"])
    .select(({ selectFrom, fn }) =>
      selectFrom("source_actions")
        .select(fn.countAll<number>().as("count"))
        .where("team", "=", team)
        .whereRef("source", "=", "account.source")
        .as("queued"),
    )
    .where("team", "=", team)
    .orderBy("source")
    .execute();
  const statuses: SourceStatus[] = [];
  for (const { source, error, retry_at, ...row } of rows) {
    statuses.push({
      source,
      account: JSON.parse(row.account).name,
      baseUrl: row.base_url,
      syncedAt: row.synced_at === null ? undefined : isoOf(row.synced_at),
      error: retry_at === null ? (error ?? undefined) : `${error} ${waitAdviceOf(retry_at - Date.now())}`,
      warning: Object.values(JSON.parse(row.warnings)).join(" ") || undefined,
      queued: row.queued ?? 0,
      ...(await listFailures(sql, team, source)),
    });
  }
  return statuses;
}

const TABLES_BY_SOURCE = [
  "source_accounts",
  "source_notifications",
  "source_tasks",
  "source_actions",
  "source_links",
  "source_failures",
] as const;

/** Forgets the token and all that was copied. Nothing changes at the source, and items stay in their inboxes. */
export const removeSource = (context: SourcesContext, name: SourceName, { force = false } = {}): Promise<void> =>
  change(context, async (sql) => {
    const status = (await listSources(context, sql)).find(({ source }) => source === name);
    if (!status) throw notConnected(name);
    if (status.queued > 0 && !force) {
      throw new InboxError(
        "conflict",
        `${plural(status.queued, "action")} did not reach ${SOURCE_LABELS[name]} yet. Sync first, or give --force to discard.`,
      );
    }
    const tasks = sql
      .selectFrom("source_tasks")
      .select("id")
      .where("team", "=", context.team)
      .where("source", "=", name);
    await sql.updateTable("source_notifications").set({ task_id: null }).where("task_id", "in", tasks).execute();
    for (const table of TABLES_BY_SOURCE) {
      await sql.deleteFrom(table).where("team", "=", context.team).where("source", "=", name).execute();
    }
  });
