import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { startAnthropicModel } from "../harness/anthropic-model.ts";
import { CLAUDE, claudeEnvironment } from "../harness/claude.ts";
import { startGitServer } from "../harness/git-server.ts";
import { startRegistry } from "../harness/registry.ts";

/** The output of a program that has to succeed. */
export async function outputOf(world, argv, options) {
  const { code, stdout, stderr } = await world.run(argv, options);
  if (code !== 0) throw new Error(`${argv.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** A PATH with only the programs that a plugin's install needs. */
async function pathWithoutNode(world) {
  const bin = join(world.root, "bin");
  mkdirSync(bin);
  for (const program of ["git", "sh"]) {
    symlinkSync((await outputOf(world, ["sh", "-c", `command -v ${program}`])).trim(), join(bin, program));
  }
  return bin;
}

/** Claude Code's own install, on a machine with no Node. */
export async function pluginRoute(world) {
  const url = await startGitServer(world);
  const model = await startAnthropicModel(world);
  const env = { ...claudeEnvironment(world, model), PATH: await pathWithoutNode(world) };
  const record = join(world.home, ".claude/plugins/installed_plugins.json");
  return {
    install: () => outputOf(world, [CLAUDE, "plugin", "install", "agent-inbox", "--marketplace", url], { env }),
    run: (...words) => outputOf(world, [CLAUDE, "-p", `/inbox ${words.join(" ")}`], { env }),
    folder: () => JSON.parse(readFileSync(record, "utf8")).plugins["agent-inbox@agent-inbox"][0].installPath,
  };
}

async function globalRoute(world, ...what) {
  const { env, bin } = await startRegistry(world);
  return {
    install: () => outputOf(world, ["npm", "install", "-g", ...what], { env }),
    run: (...args) => outputOf(world, [join(bin, "agent-inbox"), ...args]),
    folder: () => join(bin, "../lib/node_modules/agent-inbox"),
  };
}

/** Each way to get the command. A route is set up, then has `install()`, `run(...args)` and `folder()`. */
export const NPM_ROUTES = {
  async "npm install -g of the packed tarball"(world) {
    const clone = join(world.root, "clone");
    await outputOf(world, ["git", "clone", "-q", await startGitServer(world), clone]);
    const { env } = await startRegistry(world);
    const tarball = (await outputOf(world, ["npm", "pack", "--silent"], { cwd: clone, env })).trim();
    return globalRoute(world, join(clone, tarball));
  },

  "npm install -g of a git URL": async (world) => globalRoute(world, `git+${await startGitServer(world)}`),

  async "npx of a git URL"(world) {
    const url = `git+${await startGitServer(world)}`;
    const { env } = await startRegistry(world);
    const run = (...args) => outputOf(world, ["npx", "-y", url, ...args], { env });
    return { install: () => run("--version"), run, folder: () => join(world.home, ".npm/_npx") };
  },

  async "npm install -g --install-links of the Claude Code plugin"(world) {
    const plugin = await pluginRoute(world);
    await plugin.install();
    return globalRoute(world, "--install-links", plugin.folder());
  },
};
