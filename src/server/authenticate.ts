import type { MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { ignoreError } from "../inbox/debug.ts";
import { DAY } from "../inbox/limits.ts";
import type { Env, HttpContext } from "./context.ts";
import { type Principal, revocationOf, SCOPES, type Scope } from "./principal.ts";
import { refuse } from "./refusal.ts";
import { ACCESS } from "./tables.ts";

/** Finds out whose credential a request carries, checks its scopes, and ends open requests when it is revoked. */

export const bearerOf = (c: HttpContext): string | undefined =>
  /^Bearer +(\S+) *$/i.exec(c.req.header("authorization") ?? "")?.[1];

export const DEVICE_COOKIE = "agent-inbox";
const DEVICE_HEADER = "agent-inbox-device";

/** How many characters of a device's secret the page stores. Each half then has more than 120 of the 256 bits. */
const PAGE_HALF = 22;

/**
 * Splits a device's secret into two halves, each useless alone. Scripts cannot read the cookie, but browsers send it to
 * every port of its host, and on any site's behalf. The page's half is in storage that only our origin can read.
 */
export const splitSecret = (secret: string) => ({
  cookie: secret.slice(0, -PAGE_HALF),
  page: secret.slice(-PAGE_HALF),
});

export const deviceSecretOf = (c: HttpContext): string =>
  (getCookie(c, DEVICE_COOKIE) ?? "") + (c.req.header(DEVICE_HEADER) ?? "");

/** Asks each module in turn who the credential stands for. Nothing is cached, so revoking takes effect at once. */
export async function principalOf(c: HttpContext): Promise<Principal | undefined> {
  for (const module of c.var.server.modules) {
    const principal = await module.authenticate?.(c);
    if (principal && principal.expiresAt > Date.now()) return principal;
  }
  return undefined;
}

/** Middleware that requires a credential with all of these scopes, and sets `c.var.principal`. */
export function requires(...scopes: Scope[]): MiddlewareHandler<Env> {
  return async (c, next) => {
    const principal = await principalOf(c);
    if (!principal) {
      c.header("www-authenticate", "Bearer");
      const message = "The credential is missing, expired or revoked. Pair this device, or send a token as Bearer.";
      return refuse(c, "forbidden", message, 401);
    }
    const missing = scopes.find((scope) => !principal.scopes.includes(scope));
    if (missing) {
      c.header("www-authenticate", `Bearer error="insufficient_scope", scope="${scopes.join(" ")}"`);
      return refuse(c, "forbidden", `That needs a token with the ${missing} scope (${SCOPES[missing]}).`);
    }
    c.set("principal", principal);
    return next();
  };
}

/**
 * Returns a signal for a long-running request that has passed `requires`. It aborts when the credential expires or is
 * revoked (by any process), when the response closes, and when the server stops.
 */
export async function whileAllowed(c: HttpContext): Promise<AbortSignal> {
  const { server, principal } = c.var;
  const controller = new AbortController();
  const end = () => controller.abort();
  let timer: NodeJS.Timeout | undefined;

  async function check(): Promise<void> {
    const current = await principalOf(c).catch(ignoreError("check an open request's credential"));
    clearTimeout(timer);
    if (!current || controller.signal.aborted) return end();
    timer = setTimeout(check, Math.min(current.expiresAt - Date.now() + 1, DAY));
  }

  const unwatch = await (await server.storage.use(ACCESS)).watch(revocationOf(principal.id), check);
  controller.signal.addEventListener("abort", () => {
    unwatch();
    clearTimeout(timer);
    server.stopping.removeEventListener("abort", end);
  });
  server.stopping.addEventListener("abort", end);
  c.env.outgoing.once("close", end);
  if (server.stopping.aborted || c.env.outgoing.destroyed) end();
  else await check();
  return controller.signal;
}
