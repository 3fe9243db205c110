import type { HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
import type { Storage } from "../database/database.ts";
import type { LiveStore } from "../inbox/store.ts";
import type { Installation } from "../local/installation.ts";
import type { Address } from "./address.ts";
import type { Principal, Scope } from "./principal.ts";

/** What all modules share. Whatever a second process would need is in `storage` or in an inbox, never here. */
export interface Server extends Address {
  installation: Installation;
  storage: Storage;
  /** The same store for the same team, each time. */
  inboxes(team: string): Promise<LiveStore>;
  modules: readonly Module[];
  /** Aborts when the server begins to stop. Whatever holds a request open ends it then. */
  stopping: AbortSignal;
  /** For failures that no caller is there to hear. */
  report(error: unknown): void;
}

export interface Env {
  Bindings: HttpBindings;
  /** `principal` is set behind `requires`. */
  Variables: { server: Server; principal: Principal };
}

export type App = Hono<Env>;
export type Exchange = Context<Env>;

export type Stop = () => unknown;

/** Something that `/api/events` tells of, as an event named `name`. */
export interface Feed {
  name: string;
  scope: Scope;
  /** A number for each part, which differs whenever that part does, and is the same in every process. */
  revisions(server: Server, team: string): Promise<Record<string, number>>;
  /** Resolves once changes are being noticed. A call too many does no harm. */
  watch(server: Server, team: string, onChange: () => void): Promise<Stop>;
}

/** One part of the server. Paths are relative to the mount: the prefix is gone before any route sees it. */
export interface Module {
  /** Runs around every request, ahead of the checks and of all routes, as a log would. */
  around?(app: App, server: Server): void;
  routes?(app: App, server: Server): void;
  /** Who the request's credential stands for; nothing if it is of another kind, unknown, expired or revoked. */
  authenticate?(exchange: Exchange): Promise<Principal | undefined>;
  /** Lets another site's pages call a route. No cookie counts on such a call. */
  welcomes?(origin: string, exchange: Exchange): Promise<boolean>;
  feeds?: Feed[];
  /** Work that goes on for as long as the server runs. */
  start?(server: Server): Promise<Stop>;
}
