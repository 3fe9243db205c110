/** What `setup` records about each file that it changes, so that `--remove` can leave the file as it was. */
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { debugError } from "../../inbox/debug.ts";
import { keyOf } from "../../inbox/project.ts";
import { localFolder } from "../../local/store.ts";
import type { EmptyTables } from "./document.ts";
import { replaceFile } from "./replace-file.ts";

/** It holds none of the file's settings. */
export interface Receipt {
  /** The file's empty tables, under the name that they have always been stored by. */
  hollows: EmptyTables;
  /** The whole text of a file that held no settings, or null if there was no file. */
  blank?: string | null;
  /** Setup made the file's folder. Left behind, it would pass for an installed host. */
  isFolderOurs?: boolean;
  /** The names of the entries that the person had written before setup first ran. */
  personal?: string[];
}

const pathOf = (file: string): string => `${localFolder()}/setup/${keyOf(file)}`;

export function readReceipt(file: string): Receipt | undefined {
  try {
    return { hollows: {}, ...JSON.parse(readFileSync(pathOf(file), "utf8")) };
  } catch (error) {
    return debugError("read setup's receipt", error);
  }
}

/** Stores the receipt for `file`, or with none, deletes it. */
export function writeReceipt(file: string, receipt: Receipt | undefined): void {
  if (receipt) {
    mkdirSync(dirname(pathOf(file)), { recursive: true, mode: 0o700 });
    replaceFile(pathOf(file), JSON.stringify(receipt));
  } else rmSync(pathOf(file), { force: true });
}
