import * as fs from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../harness/test.ts";
import { LAUNCHER } from "../../harness/world.ts";
import { read, write } from "./files.ts";

const CURSOR = ".cursor/mcp.json";
const CODEX = ".codex/config.toml";

test("entries that the person wrote are the same after setup and after --remove", async ({ world }) => {
  const hook = '{ "hooks": [{ "type": "command", "command": "TZ=UTC agent-inbox hook gemini-cli || true" }] }';
  const theirs = {
    [CURSOR]: '{"mcpServers": {"agent-inbox": {\n  // Mine\n  "command": "npx", "args": ["agent-inbox", "mcp"]\n}}}',
    [CODEX]: '[mcp_servers.agent-inbox]\n# Mine\ncommand = "agent-inbox"\nargs = ["mcp"]\n',
    ".gemini/settings.json": `{"hooks": {"BeforeAgent": [${hook}]}}`,
    ".claude/settings.json": '{"permissions": {"allow": ["mcp__agent-inbox__flag_for_user"]}}',
  };
  for (const [name, text] of Object.entries(theirs)) write(world, name, text);
  const added = await world.cli(["setup", "--yes"]);
  expect(added).toMatchObject({ code: 0, stdout: expect.stringContaining("stays as it is: mcpServers.agent-inbox") });
  for (const name of [CURSOR, CODEX]) expect(read(world, name)).toBe(theirs[name]);
  expect(read(world, ".gemini/settings.json")).toContain(hook);

  await world.cli(["setup", "--remove", "--yes"]);
  expect((await world.cli(["setup", "--remove", "--yes"])).stdout).toContain("Delete that yourself");
  for (const [name, text] of Object.entries(theirs)) expect(read(world, name)).toBe(text);
});

test("an entry with the person's comments is mended around them, and --remove leaves it", async ({ world }) => {
  const entries = (node, launcher) => ({
    [CURSOR]: `{"mcpServers": {"agent-inbox": { // Mine
      "type": "stdio", "command": "${node}", /* pinned */
      "args": [
        "${launcher}", // the clone
        "mcp"
      ]}}}`,
    [CODEX]: `[mcp_servers.agent-inbox] # Mine\ncommand = "${node}" # pinned\nargs = [\n  "${launcher}", # the clone\n  "mcp",\n]\n`,
  });
  for (const [name, text] of Object.entries(entries("/gone/node", "/gone/agent-inbox.cjs"))) write(world, name, text);
  await world.cli(["setup", "--yes", "cursor", "codex"]);
  expect(await world.cli(["doctor"])).toMatchObject({ code: 0 });
  await world.cli(["setup", "--remove", "--yes", "cursor", "codex"]);
  for (const name of [CURSOR, CODEX]) expect(read(world, name)).toMatch(/Mine.*pinned.*launcher.*the clone/s);
});

test("setup's own entries can be removed after the inbox's folder has been deleted", async ({ world }) => {
  await world.cli(["setup", "claude", "codex", "--yes"]);
  fs.rmSync(world.folder, { recursive: true });
  await world.cli(["setup", "--remove", "--yes"]);
  for (const name of [".claude.json", ".claude/settings.json", CODEX, ".codex/hooks.json"]) {
    expect(read(world, name)).not.toContain("agent-inbox");
  }
});

test.for([
  ["the file", 5000],
  ["what is added", 1000],
])("with no room for %s, a hard-linked file stays whole and linked", async ([, size], { world }) => {
  const text = `{"note": "${"x".repeat(size)}"}`;
  const file = write(world, CURSOR, text);
  fs.linkSync(file, join(world.home, "dotfile"));
  // The limit is in blocks of 512 bytes, and fails a write part of the way as a full disk does.
  const limited = ["sh", "-c", 'ulimit -f 2 && exec "$@"', "sh", process.execPath, LAUNCHER];
  const refused = await world.run([...limited, "setup", "cursor", "--yes"]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("left untouched") });
  expect(read(world, CURSOR)).toBe(text);
  expect(fs.readdirSync(join(world.home, ".cursor"))).toEqual(["mcp.json"]);

  await world.cli(["setup", "cursor", "--yes"]);
  expect(read(world, "dotfile")).toContain(LAUNCHER);
  await world.cli(["setup", "cursor", "--remove", "--yes"]);
  expect(read(world, "dotfile")).toBe(text);
});
