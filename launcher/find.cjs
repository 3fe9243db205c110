const { existsSync, readdirSync, readFileSync, statSync } = require("node:fs");
const { homedir } = require("node:os");
const { dirname, join } = require("node:path");

const ROOT = dirname(__dirname);

/** @returns {string[]} Every file under `path`, from the root. */
function filesUnder(/** @type {string} */ path) {
  return readdirSync(`${ROOT}/${path}`, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${path}/${entry.name}`) : `${path}/${entry.name}`,
  );
}

/** What a bundle is made from. */
const sources = () => ["package.json", ...["commands", "launcher", "src"].flatMap(filesUnder)].sort();

/** Changes whenever a source is touched, and costs no reading. */
const stampOf = (/** @type {string[]} */ files) =>
  files.map((file) => `${file} ${statSync(`${ROOT}/${file}`).ctimeMs}`).join("\n");

/** Where bundles are kept: in the package, or for an install that the user cannot write to, in their cache. */
function shelves() {
  const cache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
  return [join(ROOT, "dist"), join(cache, "agent-inbox", ROOT.replace(/\W+/g, "-").slice(-120))];
}

/** The folder of the bundle that was last matched to the sources, if they have not been touched since. */
function findBundle() {
  const stamp = stampOf(sources());
  for (const shelf of shelves()) {
    const pointer = join(shelf, "current");
    const [folder = "", matched] = existsSync(pointer) ? readFileSync(pointer, "utf8").split("\0") : [];
    if (matched === stamp && folder.startsWith(shelf) && existsSync(folder)) return folder;
  }
  return undefined;
}

module.exports = { findBundle, ROOT, shelves, sources, stampOf };
