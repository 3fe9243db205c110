import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { SECOND } from "../../inbox/limits.ts";
import { requires, whileAllowed } from "../authenticate.ts";
import { createBroadcast } from "../broadcast.ts";
import type { Module } from "../context.ts";

/** Keeps proxies from closing a quiet stream, and lets a client tell quiet from dead. */
const HEARTBEAT_MS = 15 * SECOND;

/**
 * Server-sent events that hold revision numbers and no bodies. Each is its feed's whole state and a stream starts with
 * one of each, so a client resumes just by connecting again, to any process. `?feeds=a,b` asks for only those.
 * While a feed cannot be read, `<name>-fault` comes in its place, and asking for the data says why.
 */
export const events: Module = {
  routes(app, server) {
    const listen = createBroadcast(server);
    const feeds = server.modules.flatMap((module) => module.feeds ?? []);

    app.get("/api/events", requires("read"), async (c) => {
      if (c.req.method === "HEAD") return c.body(null);
      const { team, scopes } = c.var.principal;
      const { outgoing } = c.env;
      const asked = c.req.query("feeds")?.split(",");
      const wanted = feeds.filter(({ name, scope }) => scopes.includes(scope) && (asked?.includes(name) ?? true));
      const signal = await whileAllowed(c);
      if (signal.aborted) return c.body(null, 204);

      // A reader that falls behind is owed only the latest of each feed.
      const owed = new Map<string, string>();
      function flush(): void {
        if (outgoing.writableNeedDrain || signal.aborted) return;
        outgoing.write([...owed].map(([name, data]) => `event: ${name}\ndata: ${data}\n\n`).join("") || ":\n\n");
        owed.clear();
      }

      outgoing.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" }).on("drain", flush);
      flush();
      const heartbeat = setInterval(flush, HEARTBEAT_MS);
      signal.addEventListener("abort", () => {
        clearInterval(heartbeat);
        outgoing.end();
      });

      for (const feed of wanted) {
        const send = (revisions?: string) => {
          owed.set(revisions ? feed.name : `${feed.name}-fault`, revisions ?? "{}");
          flush();
        };
        listen(feed, team, send, signal).catch((error) => {
          server.report(error);
          outgoing.destroy();
        });
      }
      return RESPONSE_ALREADY_SENT;
    });
  },
};
