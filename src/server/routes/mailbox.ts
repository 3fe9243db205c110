import * as z from "zod";
import { debugError, ignoreError } from "../../inbox/debug.ts";
import { SECOND } from "../../inbox/limits.ts";
import { call } from "../../mailbox/calls.ts";
import { scoped } from "../../mailbox/context.ts";
import { wordedFor } from "../../mailbox/hints.ts";
import { readThread } from "../../mailbox/overview.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import { requireTask, withHistory } from "../../mailbox/task.ts";
import { MAILBOX_TOOLS, type ToolName } from "../../mailbox/tools.ts";
import { requires, whileAllowed } from "../authenticate.ts";
import type { EventFeed, HttpContext, Module } from "../context.ts";
import { OFFSETS, overviewOf, readable } from "../mailbox/overview.ts";
import { mailboxOf, SEAT, type Seat, teamMailbox } from "../mailbox/visit.ts";
import { bodyOf, parse } from "../refusal.ts";
import { revisionOf } from "../revision.ts";
import { throttle } from "../throttle.ts";

/** However busy the agents are, the page looks no more often than this. */
const THROTTLE_MS = SECOND / 4;

/** Leases lapse and processes die without a signal. */
const LOOK_ANYWAY_MS = 5 * SECOND;

const TOOL_NAME = z.enum(Object.keys(MAILBOX_TOOLS) as ToolName[]);
export const CALL = z.object({ args: z.record(z.string(), z.unknown()).default({}), seat: SEAT.optional() });

const visit = (c: HttpContext, seat?: Seat) => mailboxOf(c.var.server, c.var.principal, seat);

function refuseInPage(error: unknown): never {
  throw wordedFor("page", error);
}

/** A mailbox that cannot be opened, as without its key, says so in its own view and leaves the stream alone. */
const feed: EventFeed = {
  name: "mailbox",
  scope: "read",
  revisions: async (server, team) => ({
    overview: await teamMailbox(server, team)
      .then((mailbox) => overviewOf(mailbox, OFFSETS.parse({})))
      .then(revisionOf, (error) => debugError("read the mailbox's overview", error) ?? 0),
  }),
  async watch({ storage }, team, onChange) {
    const { trigger, stop } = throttle(THROTTLE_MS, onChange);
    const unwatch = await storage
      .use(MAILBOX)
      .then(({ watch }) => watch(scoped({ team }), trigger), ignoreError("watch the mailbox"));
    const timer = unwatch && setInterval(trigger, LOOK_ANYWAY_MS);
    return () => {
      unwatch?.();
      clearInterval(timer);
      stop();
    };
  },
};

/** The Mailbox view. Every GET only looks. */
export const mailbox: Module = {
  feeds: [feed],
  routes(app) {
    app.get("/api/mailbox", requires("read"), async (c) =>
      c.json(await overviewOf(await visit(c), parse(OFFSETS, c.req.query()))),
    );
    app.get("/api/threads/:id", requires("read"), async (c) =>
      c.json(await readThread(await visit(c), c.req.param("id")).catch(refuseInPage)),
    );
    app.get("/api/tasks/:id", requires("read"), async (c) => {
      const visitor = await visit(c);
      const { read } = visitor.database;
      const row = await requireTask(visitor, read, c.req.param("id")).catch(refuseInPage);
      return c.json(readable(await withHistory(visitor, read, row)));
    });

    app.post("/api/mailbox/:tool", requires("read", "write"), async (c) => {
      const { args, seat } = await bodyOf(c, CALL);
      const visitor = { ...(await visit(c, seat)), signal: await whileAllowed(c) };
      return c.json(await call(visitor, parse(TOOL_NAME, c.req.param("tool")), args).catch(refuseInPage));
    });
  },
};
