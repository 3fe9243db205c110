import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { inboxFolder } from "../../src/inbox/files/file-store.ts";
import { keyOf, projectAt } from "../../src/inbox/project.ts";
import { discover } from "../../src/inbox/repositories/discover.ts";
import { nodeDisk } from "../../src/local/disk.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { memoryDisk } from "../fixtures/memory-disk.ts";
import { test } from "../harness/test.ts";

const locateFolder = (folder) => discover(nodeDisk, folder);
const pathOf = async (folder) => (await locateFolder(folder)).project.path;

function folderAt(...steps) {
  mkdirSync(join(...steps), { recursive: true });
  return join(...steps);
}

test.for([
  ["/srv/code/bakery", "bakery-fc970582"],
  ["/srv/code/bakery//", "bakery-fc970582"],
  ["/", "root-811c9dc5"],
  ["E:\\work\\bakery\\", "bakery-33a0788f"],
  ["\\\\nas\\team\\our  (new) app", "our-new-app-e477bc42"],
  ["/srv/🥐 crêpe", "-cr-pe-0bb450c0"],
  [
    "/srv/long-name-long-name-long-name-long-name-long-name-long-name-long-name-",
    "long-name-long-name-long-name-long-name-long-name-long-name--e79b2c2d",
  ],
])("%s is kept under the name %s", ([path, key]) => expect(keyOf(path)).toBe(key));

test("a worktree, a subfolder and a symlink share one list, and each item says where it is from", async ({ world }) => {
  const worktree = world.worktree("feat/orders");
  symlinkSync(world.project, join(world.root, "link"));
  const folders = [folderAt(world.project, "src/deep"), folderAt(worktree, "src"), join(world.root, "link")];
  for (const folder of folders) await world.cli(["add", folder, "--project", folder]);
  expect(world.items()).toMatchObject([
    { checkout: world.project, branch: "main" },
    { checkout: worktree, branch: "feat/orders" },
    { checkout: world.project, branch: "main" },
  ]);
});

test("a submodule is its own project, and its worktrees are part of it", async ({ world }) => {
  world.git("clone", "-q", ".", "../lib");
  world.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", join(world.root, "lib"), "vendor/lib");
  const submodule = join(world.project, "vendor/lib");
  world.git("-C", submodule, "worktree", "add", "-q", "--detach", join(world.root, "lib-next"));
  expect(await pathOf(submodule)).toBe(submodule);
  expect(await locateFolder(join(world.root, "lib-next"))).toMatchObject({
    project: { path: submodule },
    place: { branch: undefined },
  });
});

test("a bare repository's worktrees share its list", async ({ world }) => {
  const bare = join(world.root, "shop.git");
  world.git("clone", "-q", "--bare", ".", bare);
  for (const name of ["one", "two"]) world.git("-C", bare, "worktree", "add", "-q", join(world.root, name));
  for (const name of ["one", "two", "shop.git"]) expect(await pathOf(join(world.root, name))).toBe(bare);
});

test("outside a repository the project is the folder", async ({ world }) => {
  expect(await pathOf(`${folderAt(world.home, "notes")}/`)).toBe(join(world.home, "notes"));
});

test("a drive letter in either case, with either slash, is one project", async () => {
  const disk = memoryDisk(new Map([["E:/work/bakery/.git", { isFolder: true }]]));
  for (const folder of ["e:\\work\\bakery\\src\\", "E:/work/bakery"]) {
    const { project } = await discover(disk, folder);
    expect(project.key).toBe(keyOf("E:\\work\\bakery"));
    expect(project.aliases).toContain(keyOf("e:\\work\\bakery"));
  }
});

test("a stray file among git's worktree records does no harm", async ({ world }) => {
  const worktree = world.worktree("next");
  writeFileSync(join(world.project, ".git/worktrees/.DS_Store"), "");
  expect((await locateFolder(world.project)).project.aliases).toEqual([keyOf(worktree)]);
});

test("a link that leads out of a repository does not take the repository's list along", async ({ world }) => {
  await world.cli(["add", "Stays in shop"]);
  symlinkSync(folderAt(world.root, "assets"), join(world.project, "assets"));
  expect((await world.cli(["list", "--json", "--project", "assets"])).stdout).toBe("[]\n");
  expect(world.items()).toHaveLength(1);
});

test("a project in the folder of a deleted worktree keeps its own list", async ({ world }) => {
  const worktree = world.worktree("next");
  rmSync(worktree, { recursive: true });
  world.git("init", "-q", worktree);
  expect((await locateFolder(world.project)).project.aliases).toEqual([]);
});

test("a list that was started in a worktree is folded in once, with new numbers that are shown", async ({ world }) => {
  const store = openLocalStore(world.folder);
  const old = projectAt(world.worktree("next"));
  await world.cli(["add", "From main"]);
  for (const title of ["Clashes", "Fits"]) {
    await store.dispatch(old, { type: "flag", id: title, request: { title } }, { role: "script" });
  }
  expect((await world.cli(["list"])).stdout).toMatch(/3 Clashes\n.* · was 1\n/);
  expect(world.items().map(({ n, title }) => `${n} ${title}`)).toEqual(["1 From main", "3 Clashes", "2 Fits"]);
  expect(existsSync(store.locationOf(old))).toBe(false);
  expect(readdirSync(join(world.folder, "backups"))).toEqual([expect.stringContaining(old.key)]);
});

test.for([
  [undefined, "/home/me/.agent-inbox"],
  [" ", "/home/me/.agent-inbox"],
  ["~/lists/", "/home/me/lists"],
  ["D:\\lists", "D:/lists"],
])("AGENT_INBOX_DIR=%s means %s", ([setting, folder]) => expect(inboxFolder(setting, "/home/me")).toBe(folder));

test("a relative AGENT_INBOX_DIR is refused", () => {
  expect(() => inboxFolder("lists", "/home/me")).toThrow("Set AGENT_INBOX_DIR to an absolute path.");
});
