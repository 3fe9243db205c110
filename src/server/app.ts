import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import { checkHost, checkOrigin, checkSize, safeHeaders } from "./checks.ts";
import type { App, Env, Server } from "./context.ts";
import { healthCheck } from "./health.ts";
import { refuse, respondWithError } from "./refusal.ts";

/** Builds the HTTP app: the checks that every request passes, then each module's routes. */

/** Removes the path prefix if it is there. Some proxies strip it and some pass it on. */
function withoutPrefix(path: string, prefix: string): string {
  return `${path}/`.startsWith(`${prefix}/`) ? path.slice(prefix.length) || "/" : path;
}

export function createApp(server: Server): App {
  const app = new Hono<Env>({ getPath: (request) => withoutPrefix(getPath(request), server.prefix) });
  app.use((c, next) => {
    c.set("server", server);
    return next();
  });
  for (const module of server.modules) module.middleware?.(app, server);
  app.use(safeHeaders, checkHost, checkOrigin, checkSize);
  app.get("/healthz", healthCheck(server));
  for (const module of server.modules) module.routes?.(app, server);
  app.notFound((c) => refuse(c, "not-found", "There is nothing at this address. Check the path and the method."));
  return app.onError(respondWithError);
}
