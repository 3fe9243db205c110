import type { Storage } from "../database/database.ts";

/** Whether a source has ever been used here. Asking creates no database or table, and loads no source's code. */
export const hasSourceTables = (storage: Storage): Promise<boolean> => storage.hasTable("source_accounts");
