/** Reads and writes `connection.json`, which holds a connected machine's server and tokens. */
import { readFileSync } from "node:fs";
import { InboxError, messageOf } from "../inbox/error.ts";
import {
  CONNECTION_FILE,
  formatConnection,
  parseConnection,
  type ServerConnection,
} from "../inbox/remote/connection.ts";
import { oneLine } from "../inbox/text.ts";
import { nodeDisk } from "./disk.ts";

export const connectionFile = (folder: string): string => `${folder}/${CONNECTION_FILE}`;

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new InboxError("damaged", `Cannot read ${file} (${oneLine(messageOf(error))}). Fix that, or connect again.`);
  }
}

export const readConnection = (folder: string): ServerConnection =>
  parseConnection(textOf(connectionFile(folder)), connectionFile(folder));

/** Replaces the file in one step, so the tokens are never half written, or in a file that others can read. */
export async function saveConnection(folder: string, connection: ServerConnection): Promise<void> {
  const draft = `${connectionFile(folder)}.${crypto.randomUUID()}`;
  try {
    await nodeDisk.create(draft, formatConnection(connection), { isDurable: true });
    await nodeDisk.rename(draft, connectionFile(folder));
  } finally {
    await nodeDisk.remove(draft);
  }
}
