/** Words the command that installs `agent-inbox` for the shell from the plugin's own folder. */
import type { EngineInterface } from "claude-code";
import { shellQuoted } from "../src/inbox/text.ts";

/** The plugin needs no Node, so the `agent-inbox` command that takes secrets may not be installed yet. */
export function installHint($: EngineInterface): string {
  return `npm install -g --install-links ${shellQuoted($.plugin.root)}`;
}
