import type { LiveStore } from "../../inbox/store.ts";

/** Lets any number of waiting MCP calls share one watcher of a store. */

type Listener = Parameters<LiveStore["watch"]>[0];

const sharedStores = new WeakMap<LiveStore, LiveStore>();

function share(store: LiveStore): LiveStore {
  const listeners = new Set<Listener>();
  let watching: ReturnType<LiveStore["watch"]> | undefined;

  function notify(key?: string): void {
    for (const listener of listeners) listener(key);
  }

  return {
    ...store,
    async watch(onChange) {
      const listener: Listener = (key) => onChange(key);
      listeners.add(listener);
      watching ??= store.watch(notify);
      const ours = watching;
      async function unwatch(): Promise<void> {
        if (!listeners.delete(listener) || listeners.size > 0) return;
        watching = undefined;
        await (await ours)();
      }
      await ours.catch((error) => {
        listeners.delete(listener);
        if (watching === ours) watching = undefined;
        throw error;
      });
      return unwatch;
    },
  };
}

/** Returns the same store, but with a `watch` whose callers all share one underlying watcher. */
export function withSharedWatcher(store: LiveStore): LiveStore {
  const shared = sharedStores.get(store) ?? share(store);
  sharedStores.set(store, shared);
  return shared;
}
