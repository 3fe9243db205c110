#!/usr/bin/env node
// The package is TypeScript source, and no install script may run, so the first start bundles it.
const { join } = require("node:path");
const { version } = require("../package.json");
const { findBundle, ROOT } = require("./find.cjs");

async function start() {
  if (!process.features.require_module) throw new Error("This needs Node 20.19, or 22.12 or later.");
  const bundle = findBundle() ?? (await require("./bundle.cjs").bundle());
  await require(join(bundle, "main.js")).main({ root: ROOT, version });
}

start().catch((error) => {
  console.error(`agent-inbox: ${error.message}`);
  process.exitCode = 1;
});
