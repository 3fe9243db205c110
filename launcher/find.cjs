const { existsSync, readdirSync, readFileSync, statSync } = require("node:fs");
const { dirname, join } = require("node:path");

const ROOT = dirname(__dirname);

/** In a checkout, pnpm's record of the dependencies that it has installed. */
const INSTALLED = "node_modules/.pnpm/lock.yaml";

/** What a bundle is made from, as paths from the root. Hidden files are editors' and come and go. */
function sources() {
  const files = ["package.json"];
  const folders = ["commands", "launcher", "src"];
  for (const folder of folders) {
    for (const entry of readdirSync(`${ROOT}/${folder}`, { withFileTypes: true })) {
      if (entry.name[0] !== ".") (entry.isDirectory() ? folders : files).push(`${folder}/${entry.name}`);
    }
  }
  return files;
}

/**
 * Changes whenever a source is touched or a dependency is installed, and costs no reading.
 * A package manager replaces a package whole, so under node_modules one file speaks for all.
 */
function currentStamp() {
  const files = dirname(ROOT).endsWith("node_modules") ? ["package.json"] : [...sources(), INSTALLED];
  return files.map((file) => file + statSync(`${ROOT}/${file}`, { throwIfNoEntry: false })?.ctimeMs).join();
}

/** Where bundles are kept: in the package, or for an install that the user cannot write to, in their cache. */
function* shelves() {
  yield join(ROOT, "dist");
  const cache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(require("node:os").homedir(), ".cache");
  yield join(cache, "agent-inbox", ROOT.replace(/\W+/g, "-").slice(-120));
}

/** The folder of the bundle that was last matched to the sources, if they have not been touched since. */
function findBundle() {
  const stamp = currentStamp();
  for (const shelf of shelves()) {
    try {
      const [name, matched] = readFileSync(`${shelf}/current`, "utf8").split("\0");
      if (matched === stamp && existsSync(`${shelf}/${name}/main.js`)) return `${shelf}/${name}`;
    } catch {
      // Nothing has been bundled on this shelf, or only by another user.
    }
  }
  return undefined;
}

module.exports = { currentStamp, findBundle, INSTALLED, ROOT, shelves, sources };
