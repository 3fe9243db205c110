import type { Inbox } from "../../inbox/item.ts";
import type { LiveStore } from "../../inbox/store.ts";

type Listener = Parameters<LiveStore["watch"]>[0];

const crowds = new WeakMap<LiveStore, LiveStore>();

function share(store: LiveStore): LiveStore {
  const listeners = new Set<Listener>();
  let watching: ReturnType<LiveStore["watch"]> | undefined;
  /** Only while listeners are being told of a change, so none is given a read that began before it. */
  let reads: Map<string, Promise<Inbox>> | undefined;

  function tell(key?: string): void {
    reads = new Map();
    for (const listener of listeners) listener(key);
    reads = undefined;
  }

  return {
    ...store,
    async find(project, n) {
      if (!reads) return store.find(project, n);
      const reading = reads.get(project.key) ?? store.read(project);
      reads.set(project.key, reading);
      return (await reading).items.find((item) => item.n === n) ?? store.find(project, n);
    },
    async watch(onChange) {
      const listener: Listener = (key) => onChange(key);
      listeners.add(listener);
      watching ??= store.watch(tell);
      const ours = watching;
      async function leave(): Promise<void> {
        if (!listeners.delete(listener) || listeners.size > 0) return;
        watching = undefined;
        await (await ours)();
      }
      await ours.catch((error) => {
        listeners.delete(listener);
        if (watching === ours) watching = undefined;
        throw error;
      });
      return leave;
    },
  };
}

/** The same store for any number of waiters: they share one watcher, and at each change one read. */
export function forCrowd(store: LiveStore): LiveStore {
  const shared = crowds.get(store) ?? share(store);
  crowds.set(store, shared);
  return shared;
}
