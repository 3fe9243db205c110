import { once, setMaxListeners } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { InboxError, messageOf } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";
import { hasCode } from "../local/disk.ts";
import { addressOf } from "./address.ts";
import { createApp } from "./app.ts";
import type { Server, Stop } from "./context.ts";

/** Starts the HTTP server and its modules' background work, and shuts them down gracefully. */

/** How long requests and background work that are under way get to finish. */
const GRACE_MS = 3 * SECOND;

export interface ListenOptions extends Pick<Server, "installation" | "storage" | "inboxes" | "modules" | "report"> {
  host: string;
  port: number;
  publicUrl?: URL;
}

async function bind(host: string, port: number): Promise<HttpServer> {
  // Longer than proxies keep a connection idle, so that none is closed just as it is reused.
  const http = createServer({ keepAliveTimeout: 125 * SECOND, requestTimeout: 60 * SECOND });
  try {
    await once(http.listen({ host, port, backlog: 4096 }), "listening");
    return http;
  } catch (error) {
    throw new InboxError(
      "unavailable",
      hasCode(error, "EADDRINUSE")
        ? `Port ${port} is taken, perhaps by another agent-inbox serve. Stop that, or pick another with --port.`
        : `Cannot listen on ${excerpt(host, 60)}, port ${port} (${messageOf(error)}). Check --host and --port.`,
    );
  }
}

/**
 * Starts the server. Resolves once requests are being served. `stop` is safe to call twice, and closes the storage too.
 */
export async function listen({
  host,
  port,
  publicUrl,
  ...shared
}: ListenOptions): Promise<Server & { stop(): Promise<void> }> {
  const http = await bind(host, port);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const address = addressOf(host, (http.address() as AddressInfo).port, publicUrl);
  const server: Server = { ...shared, ...address, stopping: stopping.signal };
  const stops: Stop[] = [];
  let stopped: Promise<void> | undefined;

  async function shutDown(): Promise<void> {
    const closed = once(http.close(), "close");
    stopping.abort();
    const sweep = setInterval(() => http.closeIdleConnections(), 20);
    const deadline = setTimeout(() => http.closeAllConnections(), GRACE_MS);
    // Work that waits for a silent database ends only once the storage is closed.
    const modulesStopped = Promise.allSettled(stops.map(async (stop) => stop()));
    await Promise.all([closed, Promise.race([modulesStopped, sleep(GRACE_MS, undefined, { ref: false })])]);
    clearInterval(sweep);
    clearTimeout(deadline);
    await server.storage.close();
  }

  const stop = (): Promise<void> => (stopped ??= shutDown());
  try {
    http.on("request", getRequestListener(createApp(server).fetch));
    for (const module of server.modules) if (module.start) stops.push(await module.start(server));
  } catch (error) {
    await stop();
    throw error;
  }
  return { ...server, stop };
}
