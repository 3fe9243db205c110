import type { Socket } from "node:net";
import type Pg from "pg";
import { debug, debugError } from "../inbox/debug.ts";
import { SECOND } from "../inbox/limits.ts";
import { hasCode } from "../local/disk.ts";

/** Detects PostgreSQL connections that have gone silent, and closes them. */

/** How long a query may receive nothing before PostgreSQL is asked whether it is still working on it. */
const SILENCE_MS = 3 * SECOND;
const CHECK_MS = 3 * SECOND;
const CONNECT_MS = 5 * SECOND;

const TOO_MANY_CONNECTIONS = "53300";

/** The sessions that are running a query or waiting for a lock, or have finished so lately that the reply is on its way. */
const WORKING_SESSIONS = `select pid from pg_stat_activity where pid <> pg_backend_pid() and usename = session_user
  and (wait_event_type is distinct from 'Client' or state_change > now() - interval '1 second')`;

interface ConnectionState {
  /** Its session's process id in PostgreSQL. */
  pid?: number;
  /** When it last answered a query, or was opened, by `performance.now()`. */
  answeredAt: number;
}

const socketOf = (client: Pg.Client) => client.connection.stream as Socket;

/**
 * Tracks a process's connections to PostgreSQL, and closes those that have gone silent, as they do in a failover.
 * TCP would take many minutes to notice. A plain time limit will not do, because a migration or a wait for a lock may
 * rightly take long. So a query that stays silent is checked on through a new connection.
 */
export function trackConnections(pg: typeof Pg, config: Pg.ClientConfig) {
  const open = new Map<Pg.Client, ConnectionState>();
  let checking: Promise<(pid?: number) => boolean> | undefined;

  class Client extends pg.Client {
    constructor() {
      super({ ...config, connectionTimeoutMillis: CONNECT_MS });
      open.set(this, { answeredAt: performance.now() });
      // A broken connection fails its next query, which reports the error.
      this.on("error", () => undefined).once("end", () => open.delete(this));
    }
  }

  const destroy = (client: Pg.Client, reason: string): void => void socketOf(client).destroy(new Error(reason));

  /** Returns a test for the sessions that are working. If PostgreSQL cannot be reached, none is. */
  async function findWorking(): Promise<(pid?: number) => boolean> {
    const client = new Client();
    const deadline = setTimeout(destroy, CHECK_MS, client, "no answer").unref();
    client.once("end", () => clearTimeout(deadline));
    try {
      await client.connect();
      const pids = new Set((await client.query(WORKING_SESSIONS)).rows.map(({ pid }) => pid));
      return (pid) => pids.has(pid);
    } catch (error) {
      debugError("check on a silent query", error);
      // A server with no free connection is alive, so assume that our sessions are working.
      return () => hasCode(error, TOO_MANY_CONNECTIONS);
    } finally {
      void client.end();
    }
  }

  /** Closes every connection that has not answered since `since`, so that each does not cost another wait. */
  function closeSilent(since: number, isWorking: (pid?: number) => boolean): void {
    debug("postgres connections silent");
    for (const [client, { pid, answeredAt }] of open) {
      if (answeredAt <= since && !isWorking(pid)) destroy(client, "the connection went silent");
    }
  }

  /** Runs a query, and fails it if its connection goes silent. */
  async function watchedQuery(client: Pg.Client, state: ConnectionState, sql: string, values: unknown[]) {
    const sentAt = performance.now();
    let bytesRead = socketOf(client).bytesRead;
    let isPending = true;

    async function check(): Promise<void> {
      if (socketOf(client).bytesRead === bytesRead) {
        checking ??= findWorking().finally(() => (checking = undefined));
        const isWorking = await checking;
        const isSilent = isPending && socketOf(client).bytesRead === bytesRead;
        if (isSilent && !isWorking(state.pid)) return closeSilent(sentAt, isWorking);
      }
      bytesRead = socketOf(client).bytesRead;
      if (isPending) timer.refresh();
    }

    const timer = setTimeout(check, SILENCE_MS);
    try {
      return await client.query(sql, values);
    } finally {
      isPending = false;
      clearTimeout(timer);
      state.answeredAt = performance.now();
    }
  }

  return {
    /** Every connection must be made with this class, and be used through `query`. */
    Client,

    async query(client: Pg.Client, sql: string, values: unknown[] = []): Promise<Pg.QueryResult> {
      const state = open.get(client) ?? { answeredAt: 0 };
      state.pid ??= (await watchedQuery(client, state, "select pg_backend_pid() as pid", [])).rows[0].pid;
      return watchedQuery(client, state, sql, values);
    },

    /** Closes every connection without waiting for PostgreSQL. Queries that are under way fail. */
    destroyAll(): void {
      for (const client of open.keys()) destroy(client, "this process is stopping");
    },
  };
}

export type PostgresConnections = ReturnType<typeof trackConnections>;
