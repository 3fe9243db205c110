import type { Storage } from "../database/database.ts";
import { openStorage } from "../database/storage.ts";
import type { Store } from "../inbox/store.ts";
import { LOCAL_TEAM } from "../inbox/team.ts";
import type { Installation } from "../local/installation.ts";
import { openStore } from "../local/store.ts";
import { type Hub, openHub } from "./hub.ts";

/** The sources that the environment's database holds, beside this machine's inbox. Close the storage when done. */
export function localSources(installation: Pick<Installation, "root">): {
  hub(team?: string): Promise<Hub>;
  storage: Storage;
  store: Store;
  team: string;
} {
  const storage = openStorage(installation);
  const store = openStore();
  return { hub: (team = LOCAL_TEAM) => openHub(storage, team, store), storage, store, team: LOCAL_TEAM };
}
