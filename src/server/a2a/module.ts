import type { MiddlewareHandler } from "hono";
import { etag } from "hono/etag";
import { bearerOf, requires } from "../authenticate.ts";
import type { Env, HttpContext, Module } from "../context.ts";
import { refuse } from "../refusal.ts";
import { principalOfJwt, secretFrom } from "./jwt.ts";

/** The A2A module: its routes, and the credentials that they need. */

const CARD = "/.well-known/agent-card.json";
const AGENT = "/a2a/agents/:name";

/** These import their handlers at the first request, so that the server starts without loading the SDK. */
const serveCard = async (c: HttpContext) => (await import("./card-route.ts")).serveCard(c);
const serveRpc = async (c: HttpContext) => (await import("./transport.ts")).serveRpc(c);
const serveStream = async (c: HttpContext) => (await import("./transport.ts")).serveStream(c);

/** Requires a bearer token. A paired browser's cookie stands for the person, and is not accepted here. */
const requiresBearer: MiddlewareHandler<Env> = async (c, next) => {
  if (bearerOf(c)) return next();
  c.header("www-authenticate", "Bearer");
  return refuse(c, "forbidden", "A2A needs a token or a JWT. Send one as Bearer.", 401);
};

/** Requires `read` or `directory`. A card describes an agent and holds none of its messages. */
const requiresDirectory: MiddlewareHandler<Env> = (c, next) =>
  c.var.principal.scopes.includes("directory") ? next() : (requires("read")(c, next) as Promise<undefined>);

/** Adds an ETag, and answers a matching If-None-Match with 304. */
const withEtag = etag();

export const a2a: Module = {
  authenticate: principalOfJwt,
  routes(app) {
    // A weak secret stops the server from starting.
    secretFrom();
    app.get(CARD, withEtag, serveCard);
    app.get(AGENT + CARD, requiresBearer, requires(), requiresDirectory, withEtag, serveCard);
    // Clients that treat the card's address as a base URL post to it with a slash at the end.
    app.on("POST", ["/a2a", "/a2a/", AGENT, `${AGENT}/`], requiresBearer, requires("read"), serveRpc);
    app.get("/a2a/tasks/:id/stream", requiresBearer, requires("read"), serveStream);
  },
};
