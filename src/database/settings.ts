import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { InboxError } from "../inbox/error.ts";
import { oneLine } from "../inbox/text.ts";
import { localFolder } from "../local/store.ts";

export type Settings = ({ file: string; url?: undefined } | { file?: undefined; url: string }) & {
  /** The passphrase for encryption at rest. */
  key?: string;
};

type Environment = NodeJS.ProcessEnv;

/** A leading `~` is expanded, because settings files have no shell. */
function pathIn(env: Environment, name: string): string | undefined {
  const path = env[name]?.trim().replace(/^~(?=$|[\\/])/, homedir);
  if (!path || isAbsolute(path)) return path || undefined;
  throw new InboxError(
    "invalid",
    `"${oneLine(path)}" would differ from place to place. Set ${name} to an absolute path.`,
  );
}

/** Where the environment says that the database is. By default it has a subfolder, so that it wakes no inbox watcher. */
export function settingsFrom(env: Environment = process.env): Settings {
  const key = env.AGENT_INBOX_ENCRYPTION_KEY?.trim() || env.MAILBOX_ENCRYPTION_KEY?.trim() || undefined;
  const url = env.AGENT_INBOX_DATABASE_URL?.trim();
  if (!url) {
    const folder = () => pathIn(env, "MAILBOX_DIR") ?? join(localFolder(env), "database");
    return { file: pathIn(env, "MAILBOX_DB") ?? join(folder(), "agent-inbox.db"), key };
  }
  if (/^postgres(?:ql)?:\/\//i.test(url)) return { url, key };
  throw new InboxError(
    "invalid",
    "AGENT_INBOX_DATABASE_URL is not a PostgreSQL address. Write it as postgres://user:password@host/database.",
  );
}

/** Safe to show: a password may be in the address's first part or in its query. */
export const locationOf = ({ file, url }: Settings): string =>
  file ?? url.replace(/\/\/.*@/s, "//").replace(/\?.*/s, "");
