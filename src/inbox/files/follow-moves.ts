/** Keeps a process that is waiting on a list with that list when its repository is moved. */
import type { Inbox } from "../item.ts";
import type { Project } from "../project.ts";
import { projectOf, type RegistryFile } from "../repositories/registry.ts";
import type { Store } from "../store.ts";

export interface FileStore extends Store {
  /** The keys that callers in this process had for a list before it moved to `key`. A watcher reports those too. */
  formerKeysOf(key: string): string[];
}

/** The project that holds the items of `asked` now. That is `asked` itself, unless its repository has moved since. */
export async function currentProject(registry: RegistryFile, asked: Project): Promise<Project> {
  const repository = await registry.find(asked.repositoryId);
  if (!repository) return asked;
  const project = projectOf(repository);
  return project.key === asked.key ? { ...asked, setAside: project.setAside } : project;
}

/** The store, with every project taken to where it is now. `awaitWriters` resolves once a list's lock has been free. */
export function followMoves(
  store: Store,
  registry: RegistryFile,
  awaitWriters: (key: string) => Promise<void>,
): FileStore {
  const lastRead = new WeakMap<Project, { project: Project; inbox: Inbox }>();
  const currentKeys = new Map<string, string>();

  async function follow(asked: Project): Promise<Project> {
    const project = await currentProject(registry, asked);
    if (project.key !== asked.key) currentKeys.set(asked.key, project.key);
    return project;
  }

  async function read(asked: Project): Promise<Inbox> {
    const last = lastRead.get(asked);
    for (let project = last?.project ?? (await follow(asked)); ; ) {
      const inbox = await store.read(project);
      const hadItems = last?.project === project && last.inbox.nextN > 1;
      // Polling stays at one `stat` while nothing changes.
      if (hadItems && inbox === last.inbox) return inbox;
      // A list that has vanished is being moved, and the registry says where to once its lock is free.
      if (hadItems && inbox.nextN === 1) await awaitWriters(project.key);
      const current = await follow(asked);
      if (current.key === project.key && current.setAside?.at(-1)?.key === project.setAside?.at(-1)?.key) {
        lastRead.set(asked, { project, inbox });
        return inbox;
      }
      project = current;
    }
  }

  return {
    ...store,
    read,
    dispatch: async (project, action, actor) => store.dispatch(await follow(project), action, actor),
    find: async (project, n) => store.find(await follow(project), n),
    history: async (project, limit) => store.history(await follow(project), limit),
    repair: async (project) => store.repair(await follow(project)),
    formerKeysOf: (key) => [...currentKeys].flatMap(([former, current]) => (current === key ? former : [])),
  };
}
