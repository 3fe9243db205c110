/**
 * Finds the repository around a folder from the files of git and jj alone, since Claude Code's mod can start no
 * program.
 */
import { debugError } from "../debug.ts";
import type { Disk } from "../files/disk.ts";
import { folderNameOf, keyOf, type Location, parentOf, projectAt, withForwardSlashes } from "../project.ts";

/** A folder's location as the disk shows it now, without the registry. */
export interface Discovery extends Location {
  /** The repository's own git folder, which its worktrees share. Absent outside a repository. */
  gitFolder?: string;
  /** The folder is a worktree whose repository is not where the worktree says it is. */
  isOrphaned?: boolean;
}

const withDrive = (path: string, toCase: (drive: string) => string): string => path.replace(/^[a-z]:/i, toCase);

/**
 * The project that a folder belongs to. That is its repository, so subfolders, git worktrees, jj workspaces and
 * symlinks share a list, while a submodule has its own. Outside a repository it is the folder.
 */
export async function discover(disk: Disk, folder: string): Promise<Discovery> {
  const spelled = withForwardSlashes(folder);
  const start = await realPathOf(disk, spelled);
  const root = await checkoutAround(disk, start);
  const checkout = root ?? start;
  const own = root && (await gitFolderOf(disk, root));
  const gitFolder = own && ((await readPointer(disk, own, "commondir")) ?? own);
  const isAddedWorkspace = root !== undefined && (await disk.stat(`${root}/.jj/repo`))?.isFolder === false;
  const path = gitFolder && (gitFolder !== own || isAddedWorkspace) ? await mainCheckoutOf(disk, gitFolder) : checkout;

  const spellings = [path, checkout, start, spelled];
  const around = spelled === start ? undefined : await checkoutAround(disk, spelled);
  // A link may lead out of the repository that holds it, and that repository's list is not this project's.
  if (around && (await realPathOf(disk, around)) === checkout) spellings.push(around);
  if (gitFolder) spellings.push(...(await worktreesOf(disk, gitFolder)));
  const project = projectAt(path || "/");
  const keys = spellings.flatMap((each) => [each, withDrive(each, (drive) => drive.toLowerCase())]).map(keyOf);

  // A repository that keeps its refs in a reftable names the branch `.invalid` here.
  const branch = own && /^ref: refs\/heads\/([^.].*?)\s*$/.exec((await disk.read(`${own}/HEAD`)) ?? "")?.[1];
  const isOrphaned = root !== undefined && !(own && (await disk.stat(own)));
  return {
    project: { ...project, aliases: [...new Set(keys)].filter((key) => key !== project.key) },
    // A jj workspace is on no branch. By default it has its folder's name, which jj shows with an `@`.
    place: { checkout: checkout || "/", branch: isAddedWorkspace ? `${folderNameOf(checkout)}@` : branch },
    gitFolder: isOrphaned ? undefined : gitFolder,
    isOrphaned,
  };
}

/** The path with its links followed and its drive in upper case. Of a missing folder, the part that exists is followed. */
export async function realPathOf(disk: Disk, path: string): Promise<string> {
  // A drive's letter alone would mean the working folder on that drive.
  const real = await disk.realPath(/^(?:[a-z]:)?$/i.test(path) ? `${path}/` : path);
  if (real === undefined && /[^/]/.test(parentOf(path)))
    return `${await realPathOf(disk, parentOf(path))}/${folderNameOf(path)}`;
  return withDrive(withForwardSlashes(real ?? path), (drive) => drive.toUpperCase());
}

async function checkoutAround(disk: Disk, start: string): Promise<string | undefined> {
  for (let folder = start; /[^/]/.test(folder); folder = parentOf(folder)) {
    if ((await disk.stat(`${folder}/.git`)) ?? (await disk.stat(`${folder}/.jj/repo`))) return folder;
  }
  return undefined;
}

const resolveFrom = (disk: Disk, folder: string, path: string): Promise<string> =>
  realPathOf(disk, /^(?:[a-z]:)?[\\/]/i.test(path) ? path : `${folder}/${path}`);

/** Reads one of git's or jj's one-line pointer files, and resolves the path in it. */
async function readPointer(disk: Disk, folder: string, file: string): Promise<string | undefined> {
  const target = (await disk.read(`${folder}/${file}`))?.trim().replace(/^gitdir: */, "");
  return target ? resolveFrom(disk, folder, target) : undefined;
}

/** The folder `name`, or the folder that a file of that name points to. */
async function folderOrTarget(disk: Disk, parent: string, name: string): Promise<string | undefined> {
  const entry = await disk.stat(`${parent}/${name}`);
  return entry && (entry.isFolder ? `${parent}/${name}` : readPointer(disk, parent, name));
}

/** The git folder of a checkout. jj keeps its commits in one too, whether or not the checkout has a `.git`. */
export async function gitFolderOf(disk: Disk, checkout: string): Promise<string | undefined> {
  const own = await folderOrTarget(disk, checkout, ".git");
  if (own) return own;
  const jjFolder = await folderOrTarget(disk, `${checkout}/.jj`, "repo");
  return jjFolder && readPointer(disk, `${jjFolder}/store`, "git_target");
}

/**
 * The main checkout of a git folder. A submodule's configuration names it. A bare repository has none, so its own
 * folder is used.
 */
async function mainCheckoutOf(disk: Disk, gitFolder: string): Promise<string> {
  const named = /^\s*worktree = "?(.+?)"?\s*$/m.exec((await disk.read(`${gitFolder}/config`)) ?? "")?.[1];
  if (named) return resolveFrom(disk, gitFolder, named);
  const holder = /^(.*)\/\.jj\/repo\/store\/git$/.exec(gitFolder)?.[1] ?? parentOf(gitFolder);
  return (await gitFolderOf(disk, holder)) === gitFolder ? holder : gitFolder;
}

async function worktreesOf(disk: Disk, gitFolder: string): Promise<string[]> {
  async function checkoutOf(name: string): Promise<string | undefined> {
    const record = `${gitFolder}/worktrees/${name}`;
    try {
      const checkout = parentOf((await readPointer(disk, record, "gitdir")) ?? "");
      // Git remembers a deleted worktree, and its folder may hold another project by now.
      return (await gitFolderOf(disk, checkout)) === record ? checkout : undefined;
    } catch (error) {
      // A stray file among the records, or a worktree that is out of reach, is no reason to lose the inbox.
      return debugError("read a worktree's record", error);
    }
  }
  const checkouts = await Promise.all((await disk.list(`${gitFolder}/worktrees`)).map(checkoutOf));
  return checkouts.filter((checkout) => checkout !== undefined);
}
