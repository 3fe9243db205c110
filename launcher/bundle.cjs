const { createHash, randomUUID } = require("node:crypto");
const fs = require("node:fs");
const { basename, join } = require("node:path");
const { currentStamp, INSTALLED, ROOT, shelves, sources } = require("./find.cjs");

/** A server that is still running may yet load a part of its bundle, so the latest few are kept. */
const KEPT = 4;

function hashOf(/** @type {string[]} */ files) {
  const hash = createHash("sha256");
  for (const file of files.toSorted()) hash.update(file).update(fs.readFileSync(join(ROOT, file)));
  return hash.digest("hex").slice(0, 16);
}

function allows(/** @type {string} */ path, /** @type {number} */ access) {
  try {
    if (access === fs.constants.W_OK) fs.mkdirSync(path, { recursive: true });
    fs.accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

const bundlesOn = (/** @type {string} */ shelf) =>
  (allows(shelf, fs.constants.R_OK) ? fs.readdirSync(shelf) : [])
    .filter((name) => /^[0-9a-f]{16,32}$/.test(name))
    .map((name) => join(shelf, name));

function prune(/** @type {string} */ shelf, /** @type {string} */ current) {
  const age = (/** @type {string} */ folder) => fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const old = bundlesOn(shelf)
    .filter((folder) => folder !== current)
    .sort((a, b) => age(b) - age(a));
  for (const folder of old.slice(KEPT - 1)) fs.rmSync(folder, { recursive: true, force: true });
}

async function compile(/** @type {string} */ folder) {
  if (!require.resolve.paths("esbuild")?.some((modules) => fs.existsSync(join(modules, "esbuild")))) {
    throw new Error(`Its dependencies are not installed. Run "npx -y pnpm@10 install" in ${ROOT}.`);
  }
  await require("./compile.cjs").compile(folder);
}

/**
 * The folder of the bundle for today's sources, made if need be. A bundle is named for the content that it was made
 * from and appears by one rename, so it is never stale or partial, and any number of first runs can race.
 * @returns {Promise<string>}
 */
async function bundle() {
  const stamp = currentStamp();
  // A published package has no such record, so its name is the start of the one that its bundle was given.
  const name = hashOf(sources()) + (fs.existsSync(join(ROOT, INSTALLED)) ? hashOf([INSTALLED]) : "");

  const places = [...shelves()];
  const ready = places.flatMap(bundlesOn).find((folder) => basename(folder).startsWith(name));
  const shelf = places.find((place) => allows(place, fs.constants.W_OK));
  if (!shelf) {
    if (ready) return ready;
    throw new Error(`Cannot write to ${places.join(" or ")}. Set XDG_CACHE_HOME to a folder that you can write to.`);
  }

  const folder = join(shelf, basename(ready ?? name));
  const draft = join(shelf, randomUUID());
  try {
    if (!fs.existsSync(folder)) {
      ready ? copy(ready, draft) : await compile(draft);
      // After an edit in the meantime, the draft may not be what its name says.
      if (currentStamp() !== stamp) return bundle();
      fs.renameSync(draft, folder);
    }
  } catch (error) {
    if (!fs.existsSync(folder)) throw error;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  fs.writeFileSync(draft, `${basename(folder)}\0${stamp}`);
  fs.renameSync(draft, join(shelf, "current"));
  prune(shelf, folder);
  return folder;
}

/** Unlike `fs.cpSync`, makes a folder that can be written to even when the original cannot. */
function copy(/** @type {string} */ from, /** @type {string} */ to) {
  fs.mkdirSync(to);
  for (const name of fs.readdirSync(from)) fs.copyFileSync(join(from, name), join(to, name));
}

module.exports = { bundle };
