const { createHash, randomUUID } = require("node:crypto");
const fs = require("node:fs");
const { join } = require("node:path");
const { ROOT, shelves, sources, stampOf } = require("./find.cjs");

/** A server that is still running may yet load a part of its bundle, so the latest few are kept. */
const KEPT = 4;

/** Compiles the command into `outdir`. Whatever is imported on demand becomes a file of its own. */
async function compile(/** @type {string} */ outdir) {
  if (!require.resolve.paths("esbuild")?.some((modules) => fs.existsSync(join(modules, "esbuild")))) {
    throw new Error(`Its dependencies are not installed. Run "npx -y pnpm@10 install" in ${ROOT}.`);
  }
  await require("esbuild").build({
    absWorkingDir: ROOT,
    entryPoints: ["src/cli/main.ts"],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "silent",
    banner: {
      js: 'import{createRequire as $createRequire}from"node:module";const require=$createRequire(import.meta.url);',
    },
  });
  fs.writeFileSync(join(outdir, "package.json"), '{"type":"module"}');
}

function isWritable(/** @type {string} */ shelf) {
  try {
    fs.mkdirSync(shelf, { recursive: true });
    fs.accessSync(shelf, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function prune(/** @type {string} */ shelf, /** @type {string} */ current) {
  const age = (/** @type {string} */ folder) => fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const bundles = fs.readdirSync(shelf).flatMap((name) => (/^[0-9a-f]{16}$/.test(name) ? join(shelf, name) : []));
  const old = bundles.filter((folder) => folder !== current).sort((a, b) => age(b) - age(a));
  for (const folder of old.slice(KEPT - 1)) fs.rmSync(folder, { recursive: true, force: true });
}

/**
 * The folder of the bundle for today's sources, made if need be. A bundle is named for the content that it was made
 * from and appears by one rename, so it is never stale or partial, and any number of first runs can race.
 */
async function bundle() {
  const files = sources();
  const stamp = stampOf(files);
  const hash = files.reduce(
    (sum, file) => sum.update(file).update(fs.readFileSync(join(ROOT, file))),
    createHash("sha256"),
  );
  const name = hash.digest("hex").slice(0, 16);

  const ready = shelves()
    .map((each) => join(each, name))
    .find(fs.existsSync);
  const shelf = shelves().find(isWritable);
  if (!shelf) {
    if (ready) return ready;
    throw new Error(`Cannot write to ${shelves().join(" or ")}. Set XDG_CACHE_HOME to a folder that you can write to.`);
  }

  const folder = join(shelf, name);
  const draft = join(shelf, randomUUID());
  if (ready !== folder) {
    try {
      ready ? fs.cpSync(ready, draft, { recursive: true }) : await compile(draft);
      fs.renameSync(draft, folder);
    } catch (error) {
      if (!fs.existsSync(folder)) throw error;
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
  }
  fs.writeFileSync(draft, `${folder}\0${stamp}`);
  fs.renameSync(draft, join(shelf, "current"));
  prune(shelf, folder);
  return folder;
}

module.exports = { bundle };
