import type { Storage } from "../../database/database.ts";
import { openStorage } from "../../database/storage.ts";
import { debugError } from "../../inbox/debug.ts";
import { SECOND } from "../../inbox/limits.ts";
import type { Installation } from "../../local/installation.ts";
import { hasSourceTables } from "../../sources/has-tables.ts";
import type { TuiState } from "../state.ts";

const POLL_EVERY_MS = 3 * SECOND;

/** Adds the Notifications tab once there is a source, and until then loads none of its code. Returns the function that closes it. */
export function addNotificationsTab(
  tui: TuiState,
  installation: Installation,
  onChange: () => void,
): () => Promise<void> {
  let storage: Storage | undefined;
  let close: (() => Promise<void>) | undefined;
  let timer: NodeJS.Timeout | undefined;
  let polling = pollForSources();

  async function pollForSources(): Promise<void> {
    try {
      storage ??= openStorage(installation);
      if (await hasSourceTables(storage)) close = (await import("./tab.ts")).openTab(tui, storage, onChange);
    } catch (error) {
      // The error is not shown: the person may have no source, and the inbox itself needs no database.
      debugError("look for sources", error);
    }
    if (!close) timer = setTimeout(() => (polling = pollForSources()), POLL_EVERY_MS);
  }

  return async () => {
    await polling;
    clearTimeout(timer);
    try {
      await close?.();
    } finally {
      await storage?.close();
    }
  };
}
