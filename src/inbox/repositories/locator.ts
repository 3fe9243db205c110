/** Says which project a folder belongs to, also after its worktree has been removed or its repository moved. */
import { debugError } from "../debug.ts";
import { diskError, InboxError } from "../error.ts";
import type { Disk } from "../files/disk.ts";
import { SECOND } from "../limits.ts";
import { isWithin, type Location, withForwardSlashes } from "../project.ts";
import { type Discovery, discover, realPathOf } from "./discover.ts";
import { type Fingerprint, fingerprintOf } from "./fingerprint.ts";
import { matchRepository } from "./match.ts";
import { isRegistered, MOVE_TIMEOUT_MS, register } from "./register.ts";
import { absoluteCheckout, openRegistry, projectOf, type Registry } from "./registry.ts";

/** How long a mere update of the registry may hold up a prompt. The next look tries again. */
const UPDATE_TIMEOUT_MS = SECOND / 4;

export type Locator = (folder: string) => Promise<Location>;

/** A locator that keeps its registry in `inboxFolder`. A process needs one. */
export function createLocator(disk: Disk, inboxFolder: string): Locator {
  const registry = openRegistry(disk, inboxFolder);
  /** The checkouts that this process has worked in. */
  const visited = new Set<string>();

  /**
   * Where a folder belonged that is no checkout any more. A plain folder that has been made in its place is a new
   * project, except to a process that worked there before: agents and their hosts make a missing folder again.
   */
  async function recall({ repositories, checkouts }: Registry, folder: string, found: Discovery) {
    const live = found.gitFolder === undefined ? undefined : found.place.checkout;
    const path = await realPathOf(disk, withForwardSlashes(folder));
    const [known] = checkouts
      .filter((each) => isWithin(path, each.folder) && (live === undefined || !isWithin(live, each.folder)))
      .sort((a, b) => b.folder.length - a.folder.length);
    const repository = repositories.find(({ id }) => id === known?.repositoryId);
    if (!known || !repository) return undefined;
    const isOrphaned = found.isOrphaned && found.place.checkout === known.folder && known.checkout !== ".";
    if (!isOrphaned && !visited.has(known.folder) && (await disk.stat(known.folder))) return undefined;
    visited.add(known.folder);
    const place = { checkout: absoluteCheckout(repository, known.checkout), branch: known.branch };
    return { project: projectOf(repository), place, isRemembered: true };
  }

  async function keepRegistered(known: Registry, found: Discovery, now: Fingerprint): Promise<void> {
    if (await isRegistered(disk, known, found, now)) return;
    const { same, displaced } = await matchRepository(disk, known, found.project, now);
    const movesLists =
      displaced.length > 0 || same.some((each) => each.isDisplaced || each.path !== found.project.path);
    try {
      await register(
        { disk, folder: inboxFolder, registry },
        found,
        now,
        movesLists ? MOVE_TIMEOUT_MS : UPDATE_TIMEOUT_MS,
      );
    } catch (error) {
      // To carry on without a move would show another repository's list, or start a second one.
      if (movesLists) throw error instanceof InboxError ? error : diskError("write", inboxFolder, error);
      debugError("update the registry", error);
    }
  }

  return async (folder) => {
    const [found, known] = await Promise.all([discover(disk, folder), registry.read()]);
    const remembered = await recall(known, folder, found);
    if (remembered) return remembered;

    const now = await fingerprintOf(disk, found.gitFolder);
    await keepRegistered(known, found, now);
    const { project, place, gitFolder } = found;
    if (gitFolder !== undefined && place.checkout !== undefined) visited.add(place.checkout);
    const { repositories } = await registry.read();
    const repository = repositories.find(({ path, isDisplaced }) => path === project.path && !isDisplaced);
    return { project: { ...project, remote: now.remote, ...(repository && projectOf(repository)) }, place };
  };
}
