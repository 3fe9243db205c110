import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { startOpenAiModel } from "./openai-model.ts";
import { openTerminal } from "./terminal.ts";
import { createTurnRunner } from "./turn.ts";
import { until } from "./until.ts";
import { REPOSITORY } from "./world.ts";

const HOSTS = join(REPOSITORY, "test/hosts/node_modules");

/** pi 1 needs Node 22.19: `PI_NODE`, or the first such Node on the PATH. Without one, its tests skip by this name. */
function newerNode() {
  const candidates = [process.env.PI_NODE, ...process.env.PATH.split(delimiter).map((folder) => join(folder, "node"))];
  const isNewEnough = (node) => {
    const [, major, minor] = /^v(\d+)\.(\d+)/.exec(spawnSync(node, ["--version"], { encoding: "utf8" }).stdout) ?? [];
    return major > 22 || (major === "22" && minor >= 19);
  };
  return candidates.find((node) => node && isNewEnough(node)) ?? "Node 22.19 or later (PI_NODE)";
}

function release(alias, node) {
  const { version, bin } = JSON.parse(readFileSync(join(HOSTS, alias, "package.json"), "utf8"));
  return { version, node, argv: [node, realpathSync(join(HOSTS, alias, bin.pi))] };
}

/** The last pi that runs on Node 20, and the current one. */
export const OLD_PI = release("pi-0.74", process.execPath);
export const NEW_PI = release("pi", newerNode());
export const PIS = [OLD_PI, NEW_PI];

function amend(file, keys) {
  const before = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  writeFileSync(file, JSON.stringify({ ...before, ...keys }));
}

/** Points pi at a scripted model, and returns the environment that keeps it off the network. */
export function configurePi(world, model, settings = {}) {
  const folder = join(world.home, ".pi/agent");
  const scripted = { baseUrl: model.url, api: "openai-completions", apiKey: "fake", models: [{ id: "script" }] };
  const defaults = { defaultProvider: "scripted", defaultModel: "script", quietStartup: true };
  mkdirSync(folder, { recursive: true });
  amend(join(folder, "models.json"), { providers: { scripted } });
  amend(join(folder, "settings.json"), { ...defaults, ...settings });

  // pi compiles TypeScript into its temp folder. One cache, checked by content, spares each test that work.
  const [cache, link] = [join(HOSTS, ".cache/jiti"), join(world.env.TMPDIR, "jiti")];
  mkdirSync(cache, { recursive: true });
  if (!existsSync(link)) symlinkSync(cache, link);
  return { PI_OFFLINE: "1", PI_TELEMETRY: "0", NODE_COMPILE_CACHE: join(HOSTS, ".cache/node") };
}

/** The real pi on a real terminal, with the extension loaded and a scripted model of its own. */
export async function startPi(
  world,
  { argv },
  { args = [], env = {}, settings, extension = REPOSITORY, ...options } = {},
) {
  const model = await startOpenAiModel(world);
  const terminal = await openTerminal(world, [...argv, ...(extension ? ["-e", extension] : []), ...args], {
    ...options,
    env: { ...configurePi(world, model, settings), ...env },
  });
  // pi sets its title once its extensions have started.
  await until(async () => (await terminal.ask("#{pane_title}")).includes("π"), terminal.screen);

  /** Pastes a prompt or a slash command, which opens no list of completions, and sends it. */
  async function enter(line) {
    await terminal.type(`\x1b[200~${line}\x1b[201~`);
    await terminal.press("Enter");
  }

  const turn = createTurnRunner({ terminal, model, enter, busy: "Working" });

  const flag = (...inputs) => turn(...inputs.map((input) => ({ tool: "flag_for_user", input })));
  return { ...terminal, model, enter, turn, flag };
}
