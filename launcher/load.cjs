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

const WINDOW = Buffer.allocUnsafeSlow(2 ** 16);

/**
 * V8 runs damaged bytecode unchecked, and crashes. So the file holds it twice: comparing the halves costs less than
 * loading any of Node's checksums.
 */
function bytecodeIn(/** @type {string} */ cache) {
  const file = fs.openSync(cache, "r");
  try {
    const bytecode = Buffer.allocUnsafeSlow(fs.fstatSync(file).size >> 1);
    fs.readSync(file, bytecode);
    // The second half passes through a small window, so that it takes no memory.
    for (let at = 0; at < bytecode.length; at += WINDOW.length) {
      const copy = WINDOW.subarray(0, fs.readSync(file, WINDOW));
      if (!copy.equals(bytecode.subarray(at, at + WINDOW.length))) return undefined;
    }
    return bytecode.length > 0 ? bytecode : undefined;
  } finally {
    fs.closeSync(file);
  }
}

/** Bytecode fits only the options that V8 had when it was made, so those set since the start are part of its name. */
let tuning = "";

function tuneV8(/** @type {string} */ option) {
  require("node:v8").setFlagsFromString(option);
  tuning += option;
}

/** A file's code, from V8's bytecode where an earlier start has left it. A file that is gone or damaged has none. */
function scriptOf(/** @type {string} */ filename) {
  if (!fs.existsSync(filename)) return undefined;
  const source = fs.readFileSync(filename, "utf8");
  const cache = `${filename}.${process.version}-${process.arch}${tuning}.cache`;
  const cachedData = attempt(() => bytecodeIn(cache));
  const cached = cachedData && attempt(() => new Script(source, { filename, cachedData }));
  if (cached && !cached.cachedDataRejected) return cached;

  if (!require("./seal.cjs").isIntact(source)) return undefined;
  if (cached) {
    // Bytecode is refused when it was made under other options for V8.
    attempt(() => fs.unlinkSync(cache));
    return cached;
  }

  // V8 compiles a function when it is first called, and the next command calls others than this one.
  const { setFlagsFromString } = require("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  const draft = `${cache}.${crypto.randomUUID()}`;
  attempt(() => {
    const bytecode = script.createCachedData();
    fs.writeFileSync(draft, Buffer.concat([bytecode, bytecode]), { flush: true });
    fs.renameSync(draft, cache);
  });
  attempt(() => fs.unlinkSync(draft));
  return script;
}

/** The same file from a bundle that is made afresh. If the sources have changed since, that bundle may not have it. */
async function remade(/** @type {string} */ folder, /** @type {string} */ name) {
  attempt(() => fs.rmSync(folder, { recursive: true }));
  const script = scriptOf(`${await require("./bundle.cjs").bundle()}/${name}`);
  if (script) return script;
  throw new Error(`${folder}/${name} is gone or damaged. Start agent-inbox again, and if that fails, reinstall it.`);
}

/** These bring in all of Node's streams and sockets, and most starts import them without calling them. */
const ON_FIRST_USE = ["node:child_process", "node:tty"];

/** What the bundle leaves out (Node's modules, native packages) is found from the package, wherever the bundle is. */
function requireOutside(/** @type {string} */ id) {
  if (!ON_FIRST_USE.includes(id)) return require(`${id}`.startsWith("file:") ? fileURLToPath(id) : id);
  // An import asks for `__esModule`, copies the module's own keys, and keeps its prototype.
  return Object.create(new Proxy({}, { get: (_, name) => name !== "__esModule" && require(id)[name] }));
}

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

  async function run(/** @type {string} */ name) {
    const script = scriptOf(`${folder}/${name}`) ?? (await remade(folder, name));
    await script.runInThisContext()(chunks, load, meta, requireOutside);
  }

  async function load(/** @type {string} */ name) {
    if (name in chunks) return chunks[name];
    runs[name] ??= run(name);
    await runs[name];
    return chunks[name];
  }

  return load;
}

module.exports = { loaderOf, tuneV8 };
