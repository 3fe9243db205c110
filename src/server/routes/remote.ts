import { CLOCK_HEADER } from "../../inbox/remote-api.ts";
import { requires } from "../authenticate.ts";
import type { Module } from "../context.ts";
import { inbox } from "./inbox.ts";

/** What a connected machine needs beside the inbox's own routes. */
export const remote: Module = {
  routes(app, server) {
    app.use("/api/projects/*", async (c, next) => {
      await next();
      c.env.outgoing.setHeader(CLOCK_HEADER, Date.now());
    });

    // The event stream's first event, for a client that asks once and then fetches only the lists that have changed.
    app.get("/api/revisions", requires("read"), async (c) =>
      c.json({ revisions: await inbox.feeds?.[0]?.revisions(server, c.var.principal.team) }),
    );
  },
};
