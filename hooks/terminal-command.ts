import type { EngineInterface } from "claude-code";

/** The plugin needs no Node, so the `agent-inbox` command that takes secrets may not be installed yet. */
export function installHint($: EngineInterface): string {
  const root = $.plugin.root;
  return `npm install -g --install-links ${/^[\w/.@+-]+$/.test(root) ? root : `'${root.replaceAll("'", "'\\''")}'`}`;
}
