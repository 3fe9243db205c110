import { openStorage } from "../database/storage.ts";
import { InboxError } from "../inbox/error.ts";
import { LOCAL_TEAM } from "../inbox/team.ts";
import { excerpt } from "../inbox/text.ts";
import type { Installation } from "../local/installation.ts";
import { locateFolder, openLocalStore } from "../local/store.ts";
import type { Mailbox } from "./context.ts";
import { DEFAULT_TTL_SECONDS, MAILBOX_LIMITS } from "./limits.ts";
import { MAILBOX } from "./schema.ts";

/** Opens the mailbox that is stored on this machine, or in the database that the environment names. */

export function ttlFrom(env = process.env): number {
  const setting = env.MAILBOX_TTL?.trim();
  const seconds = setting ? Number(setting) : DEFAULT_TTL_SECONDS;
  if (seconds > 0) return Math.min(seconds, MAILBOX_LIMITS.ttlSeconds);
  throw new InboxError(
    "invalid",
    `MAILBOX_TTL is "${excerpt(setting ?? "", 40)}". Set it to a number of seconds, like 86400.`,
  );
}

export type CallerSettings = Partial<Pick<Mailbox, "isPerson" | "boundTo" | "connection" | "store" | "locate">>;

/** Opens the mailbox, with this machine's lists as its store. Close it when done. */
export async function openLocalMailbox(installation: Pick<Installation, "root">, caller: CallerSettings) {
  const settings = {
    team: LOCAL_TEAM,
    store: openLocalStore(),
    ttlSeconds: ttlFrom(),
    locate: () => locateFolder("."),
  };
  const storage = openStorage(installation);
  try {
    const mailbox: Mailbox = { ...settings, ...caller, database: await storage.use(MAILBOX) };
    return { mailbox, close: storage.close };
  } catch (error) {
    await storage.close();
    throw error;
  }
}
