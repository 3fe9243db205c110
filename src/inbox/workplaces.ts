import type { Location } from "./project.ts";

/**
 * For a process that stays open. Once its worktree is removed, its folder no longer says whose it was, and the agent
 * would ask in a new list that nobody sees. The returned function keeps such a folder in the project that it had.
 */
export function createWorkplaces(): (folder: string, found: Location) => Location {
  const places = new Map<string, Location>();
  return (folder, found) => {
    const known = places.get(folder);
    const wasWorktree = known && known.place.checkout !== known.project.path;
    if (wasWorktree && found.project.path === found.place.checkout && found.project.key !== known.project.key) {
      return known;
    }
    places.set(folder, found);
    return found;
  };
}
