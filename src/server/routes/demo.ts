import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InboxError } from "../../inbox/error.ts";
import { oneLine } from "../../inbox/text.ts";
import type { Installation } from "../../local/installation.ts";
import app from "../../web/demo/main.ts?browser-bundle";
import type { Module } from "../context.ts";
import { siteOf } from "../site.ts";
import { serveFiles } from "../static-files.ts";

/** Serves the demo. It is the only module of a demo server, so no route leads to real data. */
export const demo: Module = {
  routes: (routes, { installation, prefix }) => serveFiles(routes, siteOf(installation, app, `${prefix}/`)),
};

/** Writes the demo as files that work from any web server, at any path, and from a disk. */
export function exportDemo(installation: Installation, folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).some((name) => !name.startsWith("."))) {
    throw new InboxError("conflict", `${oneLine(folder)} is not empty. Give --export a new folder.`);
  }
  mkdirSync(join(folder, "assets"));
  for (const [path, content] of Object.entries(siteOf(installation, app, "./")))
    writeFileSync(join(folder, path), content);
}
