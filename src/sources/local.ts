import { openStorage } from "../database/storage.ts";
import type { Installation } from "../local/installation.ts";
import { openLocalStore } from "../local/store.ts";
import { LOCAL_TEAM } from "../mailbox/context.ts";
import { type Hub, openHub } from "./hub.ts";

/** The sources that the environment's database holds, beside this machine's inbox files. Close it when done. */
export function localSources(installation: Pick<Installation, "root">): {
  hub(): Promise<Hub>;
  close(): Promise<void>;
} {
  const storage = openStorage(installation);
  const store = openLocalStore();
  return { hub: () => openHub(storage, LOCAL_TEAM, store), close: storage.close };
}
