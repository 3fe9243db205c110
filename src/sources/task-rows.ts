import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import type { Sql } from "./context.ts";
import type { SourceTask, TaskFields } from "./model.ts";
import type { SourceTaskRow } from "./schema.ts";

/** Converts between tasks and their rows. */

/** Later than any due date that orders a list. */
const NO_DUE_DATE = 1e13 - 1;
const LONGEST_WORD = 40;

/** Scripts that put no space between words are searched by character. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,${LONGEST_WORD}}`, "gu");

/** The distinct words of a text, without letter case or accents. */
export function wordsOf(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("ς", "σ");
  return [...new Set(folded.match(WORD))];
}

export const columnsOf = ({ title, body, status, priority, dueAt, projectName }: TaskFields) => ({
  title,
  body,
  status,
  priority,
  due_at: dueAt,
  project_name: projectName,
  urgency: priority * (NO_DUE_DATE + 1) + Math.max(0, Math.min(Date.parse(dueAt ?? "") || NO_DUE_DATE, NO_DUE_DATE)),
  words: wordsOf(`${title} ${body} ${projectName ?? ""}`).join(" "),
});

export const taskOf = (row: SourceTaskRow): SourceTask => ({
  id: row.id,
  provider: row.source,
  status: row.status,
  title: row.title,
  body: row.body,
  priority: row.priority,
  dueAt: row.due_at,
  projectName: row.project_name,
  url: row.url ?? undefined,
  itemNumber: row.source === "inbox" ? JSON.parse(row.ref).n : undefined,
  isQueued: (row.remote_id === null && row.status !== "Deleted") || undefined,
});

export const tasksOf = (sql: Sql, team: string) => sql.selectFrom("source_tasks").where("team", "=", team);

export async function requireTask(sql: Sql, team: string, id: string): Promise<SourceTaskRow> {
  const row = await tasksOf(sql, team).selectAll().where("id", "=", id).executeTakeFirst();
  if (row) return row;
  throw new InboxError("not-found", `There is no task ${excerpt(id, 40)}. List them, and use an id from there.`);
}
