const fs = require("node:fs");
const { basename, join, resolve } = require("node:path");
const { build } = require("esbuild");
const { ROOT } = require("./find.cjs");
const { link } = require("./link.cjs");
const { sealed } = require("./seal.cjs");

/**
 * Native packages cannot be bundled, nor can oidc-provider, which goes by the names of its classes. They are imported
 * like any other, and found in the installation.
 */
const NATIVE = ["libsql", "oidc-provider"];

/** @type {import("esbuild").BuildOptions} */
const SHARED = {
  absWorkingDir: ROOT,
  outdir: "dist",
  bundle: true,
  format: "esm",
  minifyWhitespace: true,
  minifySyntax: true,
  jsx: "automatic",
  // No tsconfig.json is read, so a checkout and an install give the same bundle.
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  logLevel: "silent",
};

/** @type {import("esbuild").BuildOptions} */
const FOR_NODE = { ...SHARED, platform: "node", target: "node20.19" };

const PRODUCTION = { "process.env.NODE_ENV": '"production"' };

/** The script and the styles of the preact app that starts at `entry`. Images that it imports become data URLs. */
async function compileForBrowser(/** @type {string} */ entry) {
  const { outputFiles } = await build({
    ...SHARED,
    entryPoints: [entry],
    write: false,
    minify: true,
    target: ["es2022", "safari16"],
    jsxImportSource: "preact",
    define: PRODUCTION,
    loader: { ".svg": "dataurl", ".png": "dataurl" },
  });
  const textOf = (/** @type {string} */ ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { js: textOf(".js"), css: textOf(".css") };
}

/** @type {import("esbuild").Plugin} See browser-bundle.d.ts. */
const browserBundles = {
  name: "browser-bundle",
  setup({ onResolve, onLoad }) {
    const filter = /\?browser-bundle$/;
    onResolve({ filter }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace(filter, "")),
      namespace: "browser",
    }));
    onLoad({ filter: /^/, namespace: "browser" }, async ({ path }) => ({
      contents: JSON.stringify(await compileForBrowser(path)),
      loader: "json",
    }));
  },
};

const VALIDATOR = "@modelcontextprotocol/server/validators/ajv";

/** @type {import("esbuild").Plugin} A third of the MCP SDK is a validator that it loads at once and seldom uses. */
const validatorOnDemand = {
  name: "validator-on-demand",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/, namespace: "file" }, ({ path, resolveDir }) => ({
      path,
      namespace: "shims",
      pluginData: resolveDir,
    }));
    onLoad({ filter: /^/, namespace: "shims" }, ({ path, pluginData }) => ({
      resolveDir: pluginData,
      contents: `export * from "${path}";
        export class DefaultJsonSchemaValidator {
          getValidator = (schema) => (this.ajv ??= new (require("${VALIDATOR}").AjvJsonSchemaValidator)()).getValidator(schema);
        }`,
    }));
  },
};

/** Compiles the command into `folder`. Whatever is imported on demand becomes a file of its own. */
async function compile(/** @type {string} */ folder) {
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: ["src/cli/main.ts"],
    write: false,
    metafile: true,
    splitting: true,
    external: [...NATIVE, VALIDATOR],
    define: PRODUCTION,
    plugins: [browserBundles, validatorOnDemand],
  });

  const chunks = outputFiles.map(({ path, text }) => {
    const imports = metafile.outputs[`dist/${basename(path)}`]?.imports.filter(({ external }) => !external) ?? [];
    const by = (/** @type {string} */ way) => imports.flatMap(({ kind, path }) => (kind === way ? basename(path) : []));
    return [basename(path), { code: text, needs: by("import-statement"), defers: by("dynamic-import") }];
  });

  fs.mkdirSync(folder);
  for (const { name, code } of await link(Object.fromEntries(chunks), FOR_NODE)) {
    fs.writeFileSync(join(folder, name), sealed(code));
  }
}

module.exports = { compile, compileForBrowser };
