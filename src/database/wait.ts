import type { AnyTables, Database } from "./database.ts";

/** Waits for something to appear in the database. */

export interface WaitOptions {
  ms: number;
  signal?: AbortSignal;
}

/**
 * Calls `look` now and after each signal on `topic`, never two at once, until it finds something or time runs out.
 * It always looks once more at the end.
 */
export async function waitFor<Found>(
  database: Pick<Database<AnyTables>, "watch">,
  topic: string,
  { ms, signal }: WaitOptions,
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  if (ms <= 0) return look();
  let isOver = false;
  let wake = (): void => undefined;
  const onChange = () => wake();
  const unwatch = await database.watch(topic, onChange);
  const timer = setTimeout(() => {
    isOver = true;
    wake();
  }, ms);
  signal?.addEventListener("abort", onChange);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const isLast = isOver;
      const change = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const found = await look();
      if (found !== undefined || isLast) return found;
      await change;
    }
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onChange);
    unwatch();
  }
}
