import { matchedRoutes } from "hono/route";
import type { Storage } from "../../database/database.ts";
import { InboxError } from "../../inbox/error.ts";
import { excerpt } from "../../inbox/text.ts";
import type { Exchange, Module } from "../context.ts";
import type { Principal } from "../principal.ts";
import { sourceOf } from "./rates.ts";

const LEVELS = ["debug", "info", "warn", "error", "off"] as const;
type Level = (typeof LEVELS)[number];

/** A team server logs its requests. One person's server is quiet unless told. */
function thresholdOf({ dialect }: Storage): Level | undefined {
  const typed = process.env.AGENT_INBOX_LOG?.trim().toLowerCase();
  if (!typed) return dialect === "postgres" ? "info" : undefined;
  const level = LEVELS.find((each) => each === typed);
  if (level) return level;
  throw new InboxError("invalid", `AGENT_INBOX_LOG is "${excerpt(typed, 20)}". Set it to one of ${LEVELS.join(", ")}.`);
}

const writerFor = (threshold: Level) => (level: Level, event: string, fields: object) => {
  if (LEVELS.indexOf(level) < LEVELS.indexOf(threshold)) return;
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
};

/** Most messages may quote what a caller sent. Only ours about the database and the disk are known not to. */
function describe(error: unknown): object {
  if (error instanceof InboxError) {
    return { error: error.code, message: error.code === "unavailable" ? error.message : undefined };
  }
  if (!(error instanceof Error)) return { error: typeof error };
  const { name, message, stack = "", code } = error as NodeJS.ErrnoException;
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ {4}at ).*/gm);
  return { error: name, code, stack: frames };
}

/** How a server that keeps a log reports a failure. */
export function failureLogOf(storage: Storage): ((error: unknown) => void) | undefined {
  const threshold = thresholdOf(storage);
  return threshold && ((error) => writerFor(threshold)("error", "failure", describe(error)));
}

function levelOf(status: number, route: string | undefined): Level {
  if (status >= 400) return status >= 500 ? "error" : "warn";
  return status === 304 || route === "/healthz" ? "debug" : "info";
}

/** The route's pattern, never the path: paths hold project names and one-time ids. */
const routeOf = (c: Exchange): string | undefined => matchedRoutes(c).findLast(({ path }) => path !== "/*")?.path;

/** One JSON line for each request when its response ends. It is made of named fields, so nothing else can get in. */
export const log: Module = {
  around(app, { storage }) {
    const threshold = thresholdOf(storage);
    if (!threshold) return;
    const write = writerFor(threshold);
    app.use((c, next) => {
      const start = performance.now();
      const source = excerpt(sourceOf(c), 45);
      const { outgoing } = c.env;
      outgoing.once("close", () => {
        const principal: Principal | undefined = c.var.principal;
        const route = routeOf(c);
        // As nginx has it, for a caller who left before the answer.
        const status = outgoing.headersSent ? outgoing.statusCode : 499;
        write(levelOf(status, route), "request", {
          method: c.req.method,
          route,
          status,
          ms: Math.round(performance.now() - start),
          source,
          team: principal?.team,
          credential: principal?.id,
          ...(c.error && describe(c.error)),
        });
      });
      return next();
    });
  },
};
