import type Pg from "pg";
import { SECOND } from "../inbox/limits.ts";
import { createWatchers } from "./watchers.ts";

export const NOTIFICATIONS = "agent_inbox";
const RETRY_MS = SECOND / 2;

/** One listening connection for the whole process. When it is lost it is made again, and then everyone looks. */
export function listenerSignals(createClient: () => Pg.Client) {
  const watchers = createWatchers();
  let listening: Promise<Pg.Client> | undefined;
  let retry: NodeJS.Timeout | undefined;
  let isClosed = false;

  async function listen(): Promise<Pg.Client> {
    const client = createClient();
    client.on("notification", ({ payload }) => watchers.wake(payload)).on("error", () => client.end());
    try {
      await client.connect();
      await client.query(`listen ${NOTIFICATIONS}`);
      return client.once("end", recover);
    } catch (error) {
      void client.end();
      recover();
      throw error;
    }
  }

  function recover(): void {
    listening = undefined;
    clearTimeout(retry);
    if (isClosed) return;
    retry = setTimeout(() => {
      if (watchers.isEmpty()) return;
      listening ??= listen();
      listening.then(
        () => watchers.wake(),
        () => undefined,
      );
    }, RETRY_MS);
  }

  return {
    async watch(topic: string, onChange: () => void): Promise<() => void> {
      listening ??= listen();
      await listening;
      return watchers.add(topic, onChange);
    },
    async close(): Promise<void> {
      isClosed = true;
      clearTimeout(retry);
      await (await listening?.catch(() => undefined))?.end();
    },
  };
}
