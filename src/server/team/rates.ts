import { createHash } from "node:crypto";
import { CompiledQuery } from "kysely";
import { RateLimiterMemory, RateLimiterPostgres, RateLimiterRes } from "rate-limiter-flexible";
import type { Storage } from "../../database/database.ts";
import { InboxError } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import { excerpt } from "../../inbox/text.ts";
import type { Exchange, Module } from "../context.ts";
import { RATES } from "./tables.ts";

/** Room for a thousand agents that share one token, or one address, and all start within a minute. */
const DEFAULT_PER_MINUTE = 6000;

/** The routes that change something for a caller who has no token yet. */
const ENTRANCES = ["/api/pair", "/api/oauth2/*", "/api/push/*"];

function rateIn(name: string, env: NodeJS.ProcessEnv): number | undefined {
  const typed = env[name]?.trim();
  if (!typed) return undefined;
  if (/^\d{1,9}$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new InboxError("invalid", `${name} is "${excerpt(typed, 20)}". Set it to a number for a minute, like 600.`);
}

/** New items that one name may send in a minute; likewise messages, and tasks. A personal server has no limit unless told. */
export const sendRateOf = ({ dialect }: Storage, env = process.env): number | undefined =>
  rateIn("AGENT_INBOX_SEND_RATE", env) ?? (dialect === "postgres" ? DEFAULT_PER_MINUTE : undefined);

class TooFast extends InboxError {
  readonly seconds: number;

  constructor(cause: string, ms: number) {
    const seconds = Math.max(1, Math.ceil(ms / SECOND));
    super("limit", `${cause} Try again in ${seconds} s.`);
    this.seconds = seconds;
  }
}

/** Counts a caller's deeds by the minute, and refuses those past `points`. On PostgreSQL all processes count together. */
export function createLimit(storage: Storage, deeds: string, points: number): (caller: string) => Promise<void> {
  const options = { keyPrefix: deeds, points, duration: 60 };
  const query = async ({ text, values }: { text: string; values: unknown[] }) =>
    (await storage.use(RATES)).read.executeQuery(CompiledQuery.raw(text, values));
  const limiter =
    storage.dialect === "sqlite"
      ? new RateLimiterMemory(options)
      : new RateLimiterPostgres({
          ...options,
          storeClient: { query },
          storeType: "pool",
          tableName: "rate_counts",
          tableCreated: true,
          // A caller who keeps on past the limit costs the database nothing.
          inMemoryBlockOnConsumed: points + 1,
        });

  return async (caller) => {
    try {
      await limiter.consume(createHash("sha256").update(caller).digest("base64url"));
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      throw new TooFast(`This server takes ${points} ${deeds} a minute from one caller.`, error.msBeforeNext);
    }
  };
}

/** Only a proxy on this machine is believed about who is behind it, and only for the hop that it saw itself. */
export function sourceOf(c: Exchange): string {
  const peer = c.env.incoming.socket.remoteAddress ?? "";
  const isProxy = /^(?:(?:::ffff:)?127\.|::1$)/.test(peer);
  return (isProxy && c.req.header("x-forwarded-for")?.split(",").at(-1)?.trim()) || peer;
}

/** Limits sign-ins by address, and answers whoever is past any limit with 429. */
export const rates: Module = {
  around(app) {
    app.use(async (c, next) => {
      await next();
      if (!(c.error instanceof TooFast)) return;
      const headers = { "retry-after": `${c.error.seconds}` };
      c.res = c.json({ error: c.error.code, message: c.error.message }, 429, headers);
    });
  },

  routes(app, { storage }) {
    const rate = rateIn("AGENT_INBOX_SIGN_IN_RATE", process.env) ?? DEFAULT_PER_MINUTE;
    const limit = createLimit(storage, "sign-in requests", rate);
    app.on(["GET", "POST"], ENTRANCES, async (c, next) => {
      await limit(sourceOf(c));
      return next();
    });
  },
};
