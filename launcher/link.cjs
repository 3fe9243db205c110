// Node's loader for ES modules costs a third of a quick command, and Node 20 keeps no bytecode for it. esbuild splits
// code only into ES modules, though, and those may await at the top level. So each module becomes one async function.
const { basename } = require("node:path");
const { build } = require("esbuild");

const MAIN = "main.js";

/**
 * @typedef {object} Chunk An ES module, known by its file's name.
 * @property {string} code
 * @property {string[]} needs The chunks that it imports.
 * @property {string[]} defers The chunks that it imports on demand.
 */

/**
 * The files that load.cjs runs, by name. Whatever every start needs is in `main.js`.
 * @param {Record<string, Chunk>} chunks
 * @param {import("esbuild").BuildOptions} options
 */
async function link(chunks, options) {
  const atStart = new Set([MAIN]);
  for (const name of atStart) for (const needed of chunks[name]?.needs ?? []) atStart.add(needed);
  const partsOf = (/** @type {string} */ file) => (file === MAIN ? [...atStart] : [file]);

  /** @type {Record<string, (name: string) => string>} The source of each kind of module. */
  const sources = {
    whole: (file) =>
      partsOf(file)
        .map((name, index) => `import * as part${index} from "./${name}"; $chunks["${name}"] = part${index};`)
        .join(""),
    part: (name) => {
      const { code, defers } = /** @type {Chunk} */ (chunks[name]);
      return defers.reduce((text, later) => text.replaceAll(`import("./${later}")`, `$load("${later}")`), code);
    },
    loaded: (name) => `module.exports = $chunks["${name}"]`,
    outside: (id) => `module.exports = $require(${JSON.stringify(id)})`,
  };

  /** @returns {import("esbuild").OnResolveResult} */
  function resolve(/** @type {import("esbuild").OnResolveArgs} */ { path, kind, importer, namespace }) {
    if (kind === "entry-point") return { namespace: "whole", path };
    const name = path.slice("./".length);
    if (!Object.hasOwn(chunks, name)) return { namespace: "outside", path };
    return { namespace: namespace === "whole" || atStart.has(importer) ? "part" : "loaded", path: name };
  }

  const files = Object.keys(chunks).filter((name) => name === MAIN || !atStart.has(name));
  const { outputFiles } = await build({
    ...options,
    entryPoints: files.map((name) => ({ in: name, out: name.replace(/\.js$/, "") })),
    write: false,
    define: { "import.meta": "$meta", require: "$require" },
    // A script that comes from bytecode cannot call import().
    supported: { "dynamic-import": false },
    plugins: [
      {
        name: "link",
        setup({ onResolve, onLoad }) {
          onResolve({ filter: /^/ }, resolve);
          onLoad({ filter: /^/ }, ({ namespace, path }) => ({ contents: sources[namespace]?.(path) }));
        },
      },
    ],
  });

  return outputFiles.map(({ path, text }) => {
    const name = basename(path);
    const needs = chunks[name]?.needs.filter((needed) => !atStart.has(needed)) ?? [];
    const waits = needs.map((needed) => `await $load("${needed}");`).join("");
    return {
      name,
      code: `(async function($chunks,$load,$meta,$require){"use strict";var require=$require;${waits}${text}})`,
    };
  });
}

module.exports = { link };
