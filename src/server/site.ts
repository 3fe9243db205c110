import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Installation } from "../local/installation.ts";

/** Assembles the web app's static files: its HTML page, script, styles, manifest and icons. */

/**
 * The Content Security Policy. The page may use only its own script, styles and server, and cannot turn a string into
 * markup.
 */
export const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect", "manifest", "worker"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types worker",
].join("; ");

const MANIFEST = JSON.stringify({
  name: "agent-inbox",
  description: "The one place where coding agents wait for you.",
  start_url: "../",
  scope: "../",
  display: "standalone",
  background_color: "#f6f4ef",
  icons: [{ src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any maskable" }],
});

export type SiteFiles = Record<string, string | Buffer>;

/** Returns the files of the app or of the demo, by path. `base` is the URL of their folder, and ends with a slash. */
export function siteOf({ root }: Installation, { js, css }: { js: string; css: string }, base: string): SiteFiles {
  const name = `assets/app-${createHash("sha256")
    .update(js + css)
    .digest("hex")
    .slice(0, 12)}`;
  const icon = (ending: string) => readFileSync(join(root, `src/web/icon.${ending}`));
  return {
    "index.html": `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#f6f4ef" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#141311" media="(prefers-color-scheme: dark)">
<title>agent-inbox</title>
<link rel="icon" href="${base}assets/icon.svg">
<link rel="apple-touch-icon" href="${base}assets/icon.png">
<link rel="manifest" href="${base}assets/app.webmanifest">
<link rel="stylesheet" href="${base}${name}.css">
<script defer src="${base}${name}.js"></script>
<body></body>
</html>
`,
    // Not a module, so that the exported demo also opens from a disk.
    [`${name}.js`]: `(()=>{"use strict";${js}})()`,
    [`${name}.css`]: css,
    "assets/app.webmanifest": MANIFEST,
    "assets/icon.svg": icon("svg"),
    "assets/icon.png": icon("png"),
  };
}
