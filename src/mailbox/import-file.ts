import { createDecipheriv, pbkdf2Sync } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { connect, readOnlyAddress } from "../database/sqlite-connection.ts";
import { loadDriver } from "../database/storage.ts";
import { ignoreError } from "../inbox/debug.ts";
import { InboxError } from "../inbox/error.ts";
import type { Installation } from "../local/installation.ts";

/** Reads an agent-mailbox-mcp database, for `mailbox import`. */

/** Parses a time. agent-mailbox-mcp writes UTC in two formats, one of which has no time zone. */
const time = z
  .string()
  .transform((text) => Date.parse(/Z$/.test(text) ? text : `${text.replace(" ", "T")}Z`))
  .pipe(z.number());

const json = z.string().transform((text, context) => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("is not JSON");
  }
});

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);
const entry = z.object({ task_id: z.string(), parts: json, created_at: time });

/** The tables that are read. The later ones, and the later columns, are missing from early versions. */
const TABLES = {
  agent_registry: z.object({
    id: z.string(),
    role: optionalText,
    description: optionalText,
    url: optionalText,
    skills: json.optional(),
    version: optionalText,
    registered_at: time,
    last_active: time,
  }),
  messages: z.object({
    id: z.string(),
    sender: z.string(),
    recipient: z.string(),
    subject: json.pipe(z.string()),
    body: json.pipe(z.string()),
    priority: z.enum(["high", "normal", "low"]),
    status: z.string(),
    thread_id: optionalText,
    dedup_key: optionalText,
    created_at: time,
    expires_at: time.nullable(),
  }),
  a2a_tasks: z.object({
    id: z.string(),
    session_id: z.string().nullable(),
    from_agent: z.string(),
    to_agent: z.string(),
    status: z.enum(["submitted", "working", "input-required"]),
    metadata: json,
    created_at: time,
    updated_at: time,
  }),
  a2a_task_messages: entry.extend({ role: z.enum(["user", "agent"]) }),
  a2a_task_artifacts: entry.extend({ name: optionalText, description: optionalText }),
};

const OPEN_TASKS = "status in ('submitted', 'working', 'input-required')";

export type ImportedData = Awaited<ReturnType<typeof readImportFile>>;

/**
 * Returns a function that decrypts a body. An encrypted one is `enc:nonce:text:tag`, under a key from PBKDF2 with a
 * fixed salt.
 */
function decryptor(passphrase: string | undefined, file: string): (body: string) => string {
  const key = passphrase && pbkdf2Sync(passphrase, "agent-mailbox-mcp-salt", 100_000, 32, "sha256");
  return (body) => {
    const parts = /^enc:([\w+/]{16}):([\w+/=]*):([\w+/]{22}==)$/.exec(body)?.slice(1);
    if (!parts) return body;
    const [nonce, text, tag] = parts.map((part) => Buffer.from(part, "base64")) as [Buffer, Buffer, Buffer];
    try {
      const decipher = createDecipheriv("aes-256-gcm", key || "", nonce).setAuthTag(tag);
      return Buffer.concat([decipher.update(text), decipher.final()]).toString();
    } catch {
      throw new InboxError(
        "forbidden",
        `${file} is encrypted. Set MAILBOX_ENCRYPTION_KEY to the key that it was written with.`,
      );
    }
  };
}

/**
 * Reads the agents, outstanding messages and open tasks, given the database's file or folder. It never writes to the
 * file.
 */
export async function readImportFile(installation: Pick<Installation, "root">, path: string, passphrase?: string) {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, "mailbox.db") : path;
  const refusal = (cause: string) =>
    new InboxError(
      "invalid",
      `${file} ${cause}. Name agent-mailbox-mcp's database, usually ~/.agent-mailbox/mailbox.db.`,
    );
  if (!statSync(file, { throwIfNoEntry: false })) throw refusal("does not exist");
  const { run, close } = connect(loadDriver(installation, "libsql"), readOnlyAddress(file), file);
  try {
    await run("begin");
    const tables = await run("select name from sqlite_master").catch((error) => {
      throw error.code === "damaged" ? refusal("is damaged, or is no database") : error;
    });
    const has = (table: string) => tables.rows.some(({ name }) => name === table);
    if (!has("agent_registry") || !has("messages")) throw refusal("holds no mailbox of that kind");

    async function all<Table extends keyof typeof TABLES>(table: Table, condition = "true", columns = "*") {
      const { rows } = has(table)
        ? await run(`select ${columns} from ${table} where ${condition} order by rowid`)
        : { rows: [] };
      return rows.map((row) => {
        const { data, error } = TABLES[table].safeParse(row);
        if (data) return data as z.output<(typeof TABLES)[Table]>;
        throw new InboxError(
          "damaged",
          `The ${error.issues[0]?.path} of ${row.id} in ${file} cannot be read. Correct or delete that row.`,
        );
      });
    }

    const decrypt = decryptor(passphrase, file);
    const ofOpenTasks = `task_id in (select id from a2a_tasks where ${OPEN_TASKS})`;
    // The driver would cut text at a NUL.
    const whole = "*, json_quote(subject) as subject, json_quote(body) as body";
    const messages = await all("messages", "status in ('pending', 'delivered')", whole);
    return {
      agents: await all("agent_registry"),
      messages: messages.map((message) => ({ ...message, body: decrypt(message.body) })),
      tasks: await all("a2a_tasks", OPEN_TASKS),
      entries: [
        ...(await all("a2a_task_messages", ofOpenTasks)).map(({ role, ...rest }) => ({ ...rest, kind: role })),
        ...(await all("a2a_task_artifacts", ofOpenTasks)).map((rest) => ({ ...rest, kind: "artifact" as const })),
      ],
    };
  } finally {
    await run("rollback").catch(ignoreError("end the import's read"));
    close();
  }
}
