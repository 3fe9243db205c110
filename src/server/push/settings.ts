import type { Storage } from "../../database/database.ts";
import type { NtfyTopic } from "./ntfy.ts";
import { PUSH } from "./tables.ts";

/** Reads and stores each team's push settings. */

export interface PushSettings extends NtfyTopic {
  team: string;
  /** How long a blocking item may wait before the phone buzzes. */
  delayMs: number;
  hasDetails: boolean;
}

/** Signalled when any team's settings change. */
export const SETTINGS_TOPIC = "push-settings";

export async function allSettings(storage: Storage): Promise<PushSettings[]> {
  const { read, cipher } = await storage.use(PUSH);
  const rows = await read.selectFrom("push_settings").selectAll().execute();
  return rows.map((row) => ({
    team: row.team,
    topicUrl: cipher.open(row.topic_url),
    login: row.login === null ? undefined : cipher.open(row.login),
    delayMs: row.delay_ms,
    hasDetails: row.details === 1,
  }));
}

/**
 * Stores a team's settings, or turns push off when given none. Either way, the buttons on notifications already sent
 * stop working.
 */
export async function saveSettings(storage: Storage, team: string, settings?: Omit<PushSettings, "team">) {
  const database = await storage.use(PUSH);
  const { seal } = database.cipher;
  await database.write([SETTINGS_TOPIC], async ({ sql, signal }) => {
    await sql.deleteFrom("push_settings").where("team", "=", team).execute();
    await sql.updateTable("push_items").set({ hash: null }).where("team", "=", team).execute();
    signal(SETTINGS_TOPIC);
    if (!settings) return;
    const { topicUrl, login, delayMs, hasDetails } = settings;
    const row = {
      team,
      topic_url: seal(topicUrl),
      login: login === undefined ? null : seal(login),
      delay_ms: Math.round(delayMs),
      details: Number(hasDetails),
    };
    await sql.insertInto("push_settings").values(row).execute();
  });
}
