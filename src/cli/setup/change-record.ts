/** What `setup` records about each file that it changes, so that `--remove` can leave the file as it was. */
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { debugError } from "../../inbox/debug.ts";
import { keyOf } from "../../inbox/project.ts";
import { localFolder } from "../../local/store.ts";
import type { EmptyTables } from "./config-format.ts";
import { replaceFile } from "./replace-file.ts";

/** Kept in the inbox folder, one for each file. It holds none of the file's settings, which may include keys. */
export interface ChangeRecord {
  /** The file's empty tables, as they were typed. The key's name is part of the stored format. */
  hollows: EmptyTables;
  /** The whole text of a file that held no settings, or null if there was no file. */
  blank?: string | null;
  /** Whether setup made the file's folder. `--remove` deletes it, or the host would seem to be installed. */
  isFolderOurs?: boolean;
  /** The names of the entries that the person had written before setup first ran. */
  personal?: string[];
}

const pathOf = (file: string): string => `${localFolder()}/setup/${keyOf(file)}`;

export function readChangeRecord(file: string): ChangeRecord | undefined {
  try {
    return { hollows: {}, ...JSON.parse(readFileSync(pathOf(file), "utf8")) };
  } catch (error) {
    return debugError("read setup's change record", error);
  }
}

/** Stores the record for `file`, or deletes the stored one if `record` is undefined. */
export function writeChangeRecord(file: string, record: ChangeRecord | undefined): void {
  if (record) {
    mkdirSync(dirname(pathOf(file)), { recursive: true, mode: 0o700 });
    replaceFile(pathOf(file), JSON.stringify(record));
  } else rmSync(pathOf(file), { force: true });
}
