import type { Disk } from "./files/disk.ts";
import type { Place } from "./item.ts";

export interface Project {
  /** Names the project in its store. For files it is the file's name without `.json`. */
  key: string;
  path: string;
  /** Keys under which a list for this same project may have been started. */
  aliases?: string[];
}

export interface Location {
  project: Project;
  place: Place;
}

const slashed = (path: string): string => path.replaceAll("\\", "/").replace(/(?<!\/)\/+$/, "");
const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const withDrive = (path: string, toCase: (drive: string) => string): string => path.replace(/^[a-z]:/i, toCase);

export const folderNameOf = (path: string): string => slashed(path).split("/").at(-1) || "root";

/** `<folder>-<hash>`, exactly as jctosta/agent-inbox derives it, so that its users keep their items. */
export function keyOf(path: string): string {
  const plain = slashed(path);
  let hash = 0x811c9dc5;
  for (let index = 0; index < plain.length; index++) hash = Math.imul(hash ^ plain.charCodeAt(index), 0x01000193);
  const name = folderNameOf(plain).replace(/[^A-Za-z0-9._-]+/g, "-");
  return `${name.slice(0, 60)}-${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

export const projectAt = (path: string): Project => ({ key: keyOf(path), path });

/**
 * The project that a folder belongs to. That is its repository, so subfolders, worktrees and symlinks share a list,
 * while a submodule has its own. Outside a repository it is the folder. Reads git's files and starts no program.
 */
export async function locate(disk: Disk, folder: string): Promise<Location> {
  const spelled = slashed(folder);
  const start = await resolve(disk, spelled);
  const checkout = (await checkoutAround(disk, start)) ?? start;
  const own = await gitFolderOf(disk, checkout);
  const shared = own && ((await follow(disk, own, "commondir")) ?? own);
  const path = shared && shared !== own ? await mainCheckoutOf(disk, shared) : checkout;

  const spellings = [path, checkout, start, spelled];
  const around = spelled === start ? undefined : await checkoutAround(disk, spelled);
  // A link may lead out of the repository that holds it, and that repository's list is not this project's.
  if (around && (await resolve(disk, around)) === checkout) spellings.push(around);
  if (shared) spellings.push(...(await worktreesOf(disk, shared)));
  const project = projectAt(path || "/");
  const keys = spellings.flatMap((each) => [each, withDrive(each, (drive) => drive.toLowerCase())]).map(keyOf);
  const head = own && (await disk.read(`${own}/HEAD`));
  return {
    project: { ...project, aliases: [...new Set(keys)].filter((key) => key !== project.key) },
    // A repository that keeps its refs in a reftable names the branch `.invalid` here.
    place: { checkout: checkout || "/", branch: /^ref: refs\/heads\/([^.].*?)\s*$/.exec(head ?? "")?.[1] },
  };
}

async function resolve(disk: Disk, path: string): Promise<string> {
  return withDrive(slashed((await disk.realPath(path || "/")) ?? path), (drive) => drive.toUpperCase());
}

async function checkoutAround(disk: Disk, start: string): Promise<string | undefined> {
  for (let folder = start; /[^/]/.test(folder); folder = parentOf(folder)) {
    if (await disk.stat(`${folder}/.git`)) return folder;
  }
  return undefined;
}

const from = (disk: Disk, folder: string, path: string): Promise<string> =>
  resolve(disk, /^(?:[a-z]:)?[\\/]/i.test(path) ? path : `${folder}/${path}`);

/** Where one of git's one-line pointer files leads. */
async function follow(disk: Disk, folder: string, file: string): Promise<string | undefined> {
  const target = (await disk.read(`${folder}/${file}`))?.trim().replace(/^gitdir: */, "");
  return target ? from(disk, folder, target) : undefined;
}

export async function gitFolderOf(disk: Disk, checkout: string): Promise<string | undefined> {
  const entry = await disk.stat(`${checkout}/.git`);
  return entry && (entry.isFolder ? `${checkout}/.git` : follow(disk, checkout, ".git"));
}

/** A submodule's configuration names its checkout. A bare repository has none, and stands for itself. */
async function mainCheckoutOf(disk: Disk, gitFolder: string): Promise<string> {
  const named = /^\s*worktree = "?(.+?)"?\s*$/m.exec((await disk.read(`${gitFolder}/config`)) ?? "")?.[1];
  if (named) return from(disk, gitFolder, named);
  const holder = parentOf(gitFolder);
  return (await gitFolderOf(disk, holder)) === gitFolder ? holder : gitFolder;
}

async function worktreesOf(disk: Disk, gitFolder: string): Promise<string[]> {
  async function checkoutOf(record: string): Promise<string[]> {
    const checkout = parentOf((await follow(disk, record, "gitdir")) ?? "");
    // Git remembers a deleted worktree, and its folder may hold another project by now.
    return (await gitFolderOf(disk, checkout)) === record ? [checkout] : [];
  }
  const names = await disk.list(`${gitFolder}/worktrees`);
  // A stray file among the records, or a worktree that is out of reach, is no reason to lose the inbox.
  const checkouts = await Promise.all(
    names.map((name) => checkoutOf(`${gitFolder}/worktrees/${name}`).catch(() => [])),
  );
  return checkouts.flat();
}
