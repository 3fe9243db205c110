// Has the pinned Claude Code write its mod API's types to .claude-plugin/types, where hooks/tsconfig.json finds them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const home = mkdtempSync(join(tmpdir(), "inbox-types-"));
try {
  execFileSync("test/hosts/node_modules/.bin/claude", ["--plugin-dir", ".", "-p", "/inbox help"], {
    stdio: ["ignore", "ignore", "inherit"],
    env: {
      PATH: process.env.PATH,
      HOME: home,
      CLAUDE_CODE_TMPDIR: home,
      // The command needs no model. This keeps the host from looking for a real one.
      ANTHROPIC_BASE_URL: "http://127.0.0.1:9",
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_PLUGIN_DIR_WATCH: "1",
    },
  });
} finally {
  rmSync(home, { recursive: true, force: true });
}
