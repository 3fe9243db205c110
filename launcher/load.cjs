const fs = require("node:fs");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

/**
 * Without its bytecode a bundle only starts more slowly.
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A file's code, from V8's bytecode where an earlier start has left it. */
function scriptOf(/** @type {string} */ filename) {
  const source = fs.readFileSync(filename, "utf8");
  const cache = `${filename}.${process.version}-${process.arch}.cache`;
  const cachedData = attempt(() => fs.readFileSync(cache));
  if (cachedData) {
    const script = new Script(source, { filename, cachedData });
    // Bytecode is refused when it was made under other options for V8.
    if (script.cachedDataRejected) attempt(() => fs.unlinkSync(cache));
    return script;
  }

  // V8 compiles a function when it is first called, and the next command calls others than this one.
  const { setFlagsFromString } = require("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  attempt(() => {
    const draft = `${cache}.${crypto.randomUUID()}`;
    fs.writeFileSync(draft, script.createCachedData(), { flush: true });
    fs.renameSync(draft, cache);
  });
  return script;
}

/** What the bundle leaves out (Node's modules, native packages) is found from the package, wherever the bundle is. */
const requireOutside = (/** @type {string} */ id) => require(`${id}`.startsWith("file:") ? fileURLToPath(id) : id);

const meta = {
  get url() {
    return pathToFileURL(__filename).href;
  },
};

/** The function that resolves with the exports of a chunk in `folder`, and runs each chunk once. See link.cjs. */
function loaderOf(/** @type {string} */ folder) {
  /** @type {Record<string, any>} */
  const chunks = {};
  /** @type {Record<string, Promise<void>>} */
  const runs = {};

  return async function load(/** @type {string} */ name) {
    if (name in chunks) return chunks[name];
    runs[name] ??= scriptOf(`${folder}/${name}`).runInThisContext()(chunks, load, meta, requireOutside);
    await runs[name];
    return chunks[name];
  };
}

module.exports = { loaderOf };
