import type { Storage } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import { LOCAL_TEAM, NAME } from "../inbox/team.ts";
import { excerpt } from "../inbox/text.ts";
import type { Installation } from "../local/installation.ts";

/** What the commands that use a server's database share: the `--team` option, and opening that database. */

export function checkedName(name: string): string {
  if (NAME.test(name)) return name;
  throw new InboxError(
    "invalid",
    `"${excerpt(name, 40)}" will not do as a name. Use letters, digits, ".", "_" and "-".`,
  );
}

export const TEAM_OPTION = ["--team <name>", "on a team server: which team", checkedName, LOCAL_TEAM] as const;

/** Opens the server's database, runs `work`, and closes it. The server need not be running. */
export async function withStorage<T>(installation: Installation, work: (storage: Storage) => Promise<T>): Promise<T> {
  const storage = (await import("../database/storage.ts")).openStorage(installation);
  return work(storage).finally(storage.close);
}
