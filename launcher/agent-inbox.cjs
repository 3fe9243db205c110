#!/usr/bin/env node
// The package is TypeScript source, and no install script may run, so the first start bundles it.
const { version } = require("../package.json");
const { findBundle, ROOT } = require("./find.cjs");
const { loaderOf, tuneV8 } = require("./load.cjs");

async function start() {
  if (!process.features.require_module) throw new Error("This needs Node 20.19, or 22.12 or later.");
  const load = loaderOf(findBundle() ?? (await require("./bundle.cjs").bundle()));
  await (await load("main.js")).main({ root: ROOT, version, tuneV8 });
}

start().catch((error) => {
  console.error(`agent-inbox: ${error.message}`);
  process.exitCode = 1;
});
