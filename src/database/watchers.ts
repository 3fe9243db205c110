/** Routes the database's change signals to this process's watchers. */

/** Topics share this many channels. A signal names only its channel, so it carries nobody's text and needs few files. */
const CHANNELS = 4096;

/** Returns a topic's channel, by its FNV-1a hash. Processes of different releases must agree on it. */
export function channelOf(topic: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < topic.length; index++) hash = Math.imul(hash ^ topic.charCodeAt(index), 0x01000193);
  return String((hash >>> 0) % CHANNELS);
}

/** Creates a registry of watchers by channel, so that a signal calls only the watchers on its channel. */
export function createWatchers() {
  const channels = new Map<string, Set<() => void>>();
  return {
    isEmpty: (): boolean => channels.size === 0,
    add(topic: string, onChange: () => void): () => void {
      const channel = channelOf(topic);
      const waiters = channels.get(channel) ?? new Set();
      const waiter = () => onChange();
      channels.set(channel, waiters.add(waiter));
      return () => {
        if (waiters.delete(waiter) && waiters.size === 0) channels.delete(channel);
      };
    },
    /** Calls the watchers on a channel, or all of them when given none. */
    wake(channel?: string): void {
      const woken = channel === undefined ? [...channels.values()] : [channels.get(channel) ?? []];
      for (const waiter of woken.flatMap((waiters) => [...waiters])) waiter();
    },
  };
}
