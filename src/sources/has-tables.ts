import type { Storage } from "../database/database.ts";

/** False for someone who has never used a source. Asking makes no database and no table, and loads no source. */
export const hasSourceTables = (storage: Storage): Promise<boolean> => storage.hasTable("source_accounts");
