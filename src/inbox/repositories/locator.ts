/** Says which project a folder belongs to, also after its worktree has been removed or its repository moved. */
import { debugError } from "../debug.ts";
import { diskError, InboxError } from "../error.ts";
import type { Disk } from "../files/disk.ts";
import { SECOND } from "../limits.ts";
import { isWithin, type Location, withForwardSlashes } from "../project.ts";
import { type Discovery, discover, realPathOf } from "./discover.ts";
import { type Fingerprint, fingerprintOf } from "./fingerprint.ts";
import { matchRepository } from "./match.ts";
import { isRegistered, MOVE_TIMEOUT_MS, recordsAt, register } from "./register.ts";
import { absoluteCheckout, openRegistry, projectOf, type Registry, type Repository } from "./registry.ts";

/** How long an update that moves no list may delay a prompt. If it times out, the next call tries again. */
const UPDATE_TIMEOUT_MS = SECOND / 4;

export type Locator = (folder: string) => Promise<Location>;

/** Creates a locator that keeps its registry in `inboxFolder`. A process should keep one for its whole life. */
export function createLocator(disk: Disk, inboxFolder: string): Locator {
  const registry = openRegistry(disk, inboxFolder);
  /** The checkouts that this process has worked in. */
  const usedCheckouts = new Set<string>();

  /**
   * Finds the project of a folder that was a checkout and no longer is. A plain folder made in its place is a new
   * project, except to a process that worked there before, because agents and hosts often recreate a missing folder.
   */
  async function locateRemovedCheckout({ repositories, checkouts }: Registry, folder: string, found: Discovery) {
    const live = found.gitFolder === undefined ? undefined : found.place.checkout;
    const path = await realPathOf(disk, withForwardSlashes(folder));
    const [known] = checkouts
      .filter((each) => isWithin(path, each.folder) && (live === undefined || !isWithin(live, each.folder)))
      .sort((a, b) => b.folder.length - a.folder.length);
    const repository = repositories.find(({ id }) => id === known?.repositoryId);
    if (!known || !repository) return undefined;
    const isOrphaned = found.isOrphaned && found.place.checkout === known.folder && known.checkout !== ".";
    if (!isOrphaned && !usedCheckouts.has(known.folder) && (await disk.stat(known.folder))) return undefined;
    usedCheckouts.add(known.folder);
    const place = { checkout: absoluteCheckout(repository, known.checkout), branch: known.branch };
    return { project: projectOf(repository), place, isRemembered: true };
  }

  /** Updates the registry if it is out of date, and resolves with the record of the folder's repository. */
  async function keepRegistered(known: Registry, found: Discovery, now: Fingerprint): Promise<Repository | undefined> {
    if (await isRegistered(disk, known, found, now)) return recordsAt(known, found.project)[0];
    const { same, displaced } = await matchRepository(disk, known, found.project, now);
    const movesLists =
      displaced.length > 0 || same.some((each) => each.isDisplaced || each.path !== found.project.path);
    try {
      return await register(
        { disk, folder: inboxFolder, registry },
        found,
        now,
        movesLists ? MOVE_TIMEOUT_MS : UPDATE_TIMEOUT_MS,
      );
    } catch (error) {
      // To carry on without a move would show another repository's list, or start a second one.
      if (movesLists) throw error instanceof InboxError ? error : diskError("write", inboxFolder, error);
      debugError("update the registry", error);
      return same[0] ?? recordsAt(await registry.read(), found.project)[0];
    }
  }

  return async (folder) => {
    const [found, known] = await Promise.all([discover(disk, folder), registry.read()]);
    const remembered = await locateRemovedCheckout(known, folder, found);
    if (remembered) return remembered;

    const now = await fingerprintOf(disk, found.gitFolder);
    const repository = await keepRegistered(known, found, now);
    const { project, place, gitFolder } = found;
    if (gitFolder !== undefined && place.checkout !== undefined) usedCheckouts.add(place.checkout);
    return { project: { ...project, remote: now.remote, ...(repository && projectOf(repository)) }, place };
  };
}
