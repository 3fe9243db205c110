import { shortHash } from "../conversations/hash.ts";
import { InboxError } from "../error.ts";
import type { Disk } from "../files/disk.ts";
import { SECOND } from "../limits.ts";
import { HEARTBEAT_MS } from "./machine-protocol.ts";

/** What a connected machine's processes share, in `servers/` in the inbox folder: its secret, and the relay's lease. */

/** How often a process without the lease looks whether it is free. */
export const LEASE_CHECK_MS = 5 * SECOND;

/** How often its holder renews it. In Claude Code's mod, which cannot watch files, each file operation costs far more. */
export const renewalMs = (canWatch: boolean): number => (canWatch ? LEASE_CHECK_MS : HEARTBEAT_MS);

/** How late a renewal may be before another process takes over. */
const GRACE_MS = 4 * SECOND;

/** Each server gets a secret of its own, so that none can pose as this machine to another. */
export function openMachineFiles(disk: Disk, inboxFolder: string, url: string) {
  const base = `${inboxFolder}/servers/${shortHash(url)}`;
  const [secretFile, leaseFile] = [`${base}.secret`, `${base}.lease`];
  const holder = crypto.randomUUID();
  let secret: string | undefined;

  async function replace(path: string, text: string): Promise<void> {
    const draft = `${base}.${holder}`;
    if (!(await disk.create(draft, text)) || !(await disk.rename(draft, path))) await disk.remove(draft);
  }

  return {
    /** The secret, which the first process to ask creates. */
    async secret(): Promise<string> {
      if (secret) return secret;
      const fresh = `${crypto.randomUUID()}${crypto.randomUUID()}`;
      if (!(await disk.read(secretFile)) && !(await disk.create(secretFile, fresh, { isDurable: true }))) {
        // The file is being written, or a full disk left it empty.
        await disk.sleep(100);
        if ((await disk.read(secretFile)) === "") await replace(secretFile, fresh);
      }
      secret = (await disk.read(secretFile))?.trim();
      if (secret) return secret;
      throw new InboxError("unavailable", `Cannot write ${secretFile}. Check the folder and the disk.`);
    },

    /**
     * Takes or renews the lease, and says whether this process has it. One that can watch files takes it from one that
     * cannot. Two processes may both get it for a moment, which costs only a repeated request.
     */
    async holdLease(canWatch: boolean): Promise<boolean> {
      const [owner, at, ownerCanWatch] = (await disk.read(leaseFile))?.split(" ") ?? [];
      const isWatching = ownerCanWatch === "true";
      const isCurrent = Math.abs(Date.now() - Number(at)) < renewalMs(isWatching) + GRACE_MS;
      const isFree = !isCurrent || (canWatch && !isWatching);
      if (owner !== holder && !isFree) return false;
      await replace(leaseFile, `${holder} ${Date.now()} ${canWatch}`);
      return true;
    },

    async releaseLease(): Promise<void> {
      if ((await disk.read(leaseFile))?.startsWith(holder)) await disk.remove(leaseFile);
    },
  };
}

export type MachineFiles = ReturnType<typeof openMachineFiles>;
