import type { HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
import type { Storage } from "../database/database.ts";
import type { LiveStore } from "../inbox/store.ts";
import type { Installation } from "../local/installation.ts";
import type { Address } from "./address.ts";
import type { Principal, Scope } from "./principal.ts";

/** The types that the server's modules share: the server itself, a request's context, and what a module may provide. */

/** The running server. State that a second process would need belongs in `storage` or in a list, never here. */
export interface Server extends Address {
  installation: Installation;
  storage: Storage;
  /** Returns a team's inbox store, which is the same object each time. */
  inboxes(team: string): Promise<LiveStore>;
  modules: readonly Module[];
  /** Aborts when the server begins to stop. Whatever holds a request open ends it then. */
  stopping: AbortSignal;
  /** Logs a failure that cannot be returned to a caller. */
  report(error: unknown): void;
}

export interface Env {
  Bindings: HttpBindings;
  /** `principal` is set only in routes that use `requires`. */
  Variables: { server: Server; principal: Principal };
}

export type App = Hono<Env>;
export type HttpContext = Context<Env>;

export type Stop = () => unknown;

/** A kind of data whose changes `/api/events` announces, as events named `name`. */
export interface EventFeed {
  name: string;
  scope: Scope;
  /**
   * Returns a number for each part of the data. It changes whenever that part does, and is the same in every process.
   */
  revisions(server: Server, team: string): Promise<Record<string, number>>;
  /** Calls `onChange` at each change, and may call it when nothing changed. Resolves once it is watching. */
  watch(server: Server, team: string, onChange: () => void): Promise<Stop>;
}

/** One part of the server. Paths are relative to the mount: the prefix is gone before any route sees it. */
export interface Module {
  /** Adds middleware that runs around every request, before the checks and all routes, such as the request log. */
  middleware?(app: App, server: Server): void;
  routes?(app: App, server: Server): void;
  /**
   * Returns who the request's credential stands for, or nothing if it is of another kind, unknown, expired or revoked.
   */
  authenticate?(c: HttpContext): Promise<Principal | undefined>;
  /** Whether a page of another origin may make this request. A device's cookie does not work in such a request. */
  allowsOrigin?(origin: string, c: HttpContext): Promise<boolean>;
  feeds?: EventFeed[];
  /** Starts work that goes on while the server runs, and returns the function that stops it. */
  start?(server: Server): Promise<Stop>;
}
