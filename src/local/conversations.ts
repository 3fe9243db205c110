import { hostname } from "node:os";
import type { DeliveryState } from "../inbox/agents/delivery.ts";
import { diskFault } from "../inbox/error.ts";
import { DAY } from "../inbox/limits.ts";
import { nodeDisk } from "./disk.ts";
import { localFolder } from "./store.ts";

/** Nothing here is the only copy: with a file gone, a note repeats itself or an answer waits for a prompt. */
const KEPT_MS = 30 * DAY;

/** A host's process. */
export interface Seat {
  host: string;
  pid: number;
}

/** How to reach a Codex thread, left by the server that it last called. */
export interface Doorbell {
  folder: string;
  executable: string;
  server: number;
}

export const conversationsFolder = (): string => `${localFolder()}/conversations`;

/** A host chooses its ids, so they are made safe for a path. */
const nameFor = (kind: string, id: string): string => `${kind}-${id.replace(/[^\w-]/g, "_").slice(-160)}.json`;

/** One small JSON file. A damaged one counts as missing. */
function slip<T>(kind: string, id: string) {
  const name = nameFor(kind, id);
  const path = `${conversationsFolder()}/${name}`;
  return {
    name,
    path,
    async read(): Promise<T | undefined> {
      try {
        return JSON.parse((await nodeDisk.read(path)) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    async write(value: T): Promise<void> {
      const draft = `${path}.${process.pid}.${Math.random()}`;
      try {
        await nodeDisk.create(draft, JSON.stringify(value));
        await nodeDisk.rename(draft, path);
      } catch (cause) {
        await nodeDisk.remove(draft).catch(() => undefined);
        throw diskFault("write", path, cause);
      }
    },
    remove: (): Promise<void> => nodeDisk.remove(path),
  };
}

/** Containers that share a home folder repeat each other's process ids. */
const idOf = ({ host, pid }: Seat): string => `${hostname()} ${host} ${pid}`;

/**
 * What the short-lived hooks and the long-lived MCP server of a host leave for each other. They are all children of
 * the host's process, and that is how a server that was started before `/clear` learns of the conversation after it.
 */
export const slips = {
  memory: (conversation: string) => slip<DeliveryState>("memory", conversation),
  /** The conversations that the process has open, each with its folder. */
  seat: (seat: Seat) => slip<Record<string, string>>("seat", idOf(seat)),
  /** Names the one hook that may wake the host. */
  waiter: (seat: Seat) => slip<string>("waiter", idOf(seat)),
  doorbell: (conversation: string) => slip<Doorbell>("doorbell", conversation),
  /** The words of a wake, for the hook that sees the wake's prompt. */
  outcome: (id: string) => slip<string>("outcome", id),
};

export async function pruneSlips(): Promise<void> {
  for (const [name, { modifiedAt }] of await nodeDisk.survey(conversationsFolder())) {
    if (Date.now() - modifiedAt > KEPT_MS) await nodeDisk.remove(`${conversationsFolder()}/${name}`);
  }
}
