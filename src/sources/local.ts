import type { Storage } from "../database/database.ts";
import { openStorage } from "../database/storage.ts";
import type { Store } from "../inbox/store.ts";
import { LOCAL_TEAM } from "../inbox/team.ts";
import type { Installation } from "../local/installation.ts";
import { openStore } from "../local/store.ts";
import { openSources, type SourcesContext } from "./context.ts";

/** Opens the sources in the configured database, with this machine's inboxes. Close the storage when done. */
export function localSources(installation: Pick<Installation, "root">): {
  context(team?: string): Promise<SourcesContext>;
  storage: Storage;
  store: Store;
  team: string;
} {
  const storage = openStorage(installation);
  const store = openStore();
  return { context: (team = LOCAL_TEAM) => openSources(storage, team, store), storage, store, team: LOCAL_TEAM };
}
