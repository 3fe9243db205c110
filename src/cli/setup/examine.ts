import { accessSync, constants, existsSync, realpathSync, statfsSync, statSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { messageOf } from "../../inbox/error.ts";
import { isOpen } from "../../inbox/item.ts";
import { readConnection } from "../../local/connection.ts";
import type { Installation } from "../../local/installation.ts";
import { isConnected, localFolder, openStore } from "../../local/store.ts";
import { readConfig } from "./config-file.ts";
import { type Entry, isTable, occupantsOf, valueAt } from "./document.ts";
import { type Host, hostsFor, isHere } from "./hosts.ts";
import { isFleeting, launchOf, onPath, shellWord } from "./launch.ts";
import { hasOurPlugin, piInstallOf, pluginsIn } from "./plugins.ts";

export interface Finding {
  subject: string;
  state: "ok" | "absent" | "wrong";
  text: string;
  /** A command. */
  fix?: string;
}

type Remark = Omit<Finding, "subject">;

const ok = (text: string): Remark => ({ state: "ok", text });
const absent = (fix: string): Remark => ({ state: "absent", text: "Not set up.", fix });
const wrong = (text: string, fix?: string): Remark => ({ state: "wrong", text, fix });

function examineCommand({ version, root }: Installation): Remark[] {
  const copies = onPath("agent-inbox").filter((path) => !isFleeting(path));
  const folders = [...new Set(copies.map((path) => dirname(realpathSync(path))))];
  const doubled = wrong(`The PATH has a copy in each of ${folders.join(" and ")}. Uninstall all but one.`);
  return [ok(`${version} in ${root}, on Node ${process.versions.node}.`), ...(folders.length > 1 ? [doubled] : [])];
}

/** Some network volumes count no blocks at all. */
function isFull(folder: string): boolean {
  const { blocks, bavail } = statfsSync(folder);
  return blocks > 0 && bavail === 0;
}

function folderFaults(folder: string): Remark[] {
  const fix = `chmod 700 ${shellWord(folder)}`;
  try {
    accessSync(folder, constants.R_OK | constants.W_OK);
  } catch {
    return [wrong(`You cannot write to ${folder}.`, fix)];
  }
  if (isFull(folder)) return [wrong(`The disk that holds ${folder} is full, so nothing can be asked or answered.`)];
  const isShared = process.platform !== "win32" && (statSync(folder).mode & 0o077) !== 0;
  return isShared ? [wrong(`Other users of this machine can open ${folder}.`, fix)] : [];
}

async function examineInbox(): Promise<Remark[]> {
  const folder = localFolder();
  if (!existsSync(folder)) return [ok(`${folder} will be made with the first item.`)];
  const listed = await openStore().projects();
  const faults = listed.flatMap(({ fault }) => (fault === undefined ? [] : wrong(fault)));
  const open = listed.flatMap(({ inbox }) => inbox?.items.filter(isOpen) ?? []).length;
  const holder = isConnected() ? readConnection(folder).url : folder;
  const projects = `${listed.length} ${listed.length === 1 ? "project" : "projects"}`;
  return [
    ...(faults.length > 0 ? faults : [ok(`${holder} holds ${projects}, ${open} open.`)]),
    ...folderFaults(folder),
  ];
}

/** The program and the script that a server's or a hook's entry starts. */
function programsOf(entry: unknown): string[] {
  const hooks = valueAt(entry, ["hooks"]);
  const words = Array.isArray(hooks)
    ? (String(hooks[0].command).match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"])+/g) ?? []).map((word) =>
        word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, "$1$2$3"),
      )
    : [valueAt(entry, ["command"]), valueAt(entry, ["args"])].flat().filter((word) => typeof word === "string");
  return words.filter((word, index) => index === 0 || word.endsWith("agent-inbox.cjs"));
}

function commandFault(program: string): string | undefined {
  if (!isAbsolute(program)) return onPath(program).length > 0 ? undefined : `${program}, which is not on the PATH`;
  if (!existsSync(program)) return `${program}, which is gone`;
  return isFleeting(program) ? `${program}, which is in a cache that can be emptied` : undefined;
}

/** The settings that this release gives a hook, and that the one in the file is without. */
function lackingFrom(found: unknown, { value }: Entry): string[] {
  const [has, needs] = [found, value].map((group) => [valueAt(group, ["hooks"])].flat()[0]);
  return isTable(has) && isTable(needs) ? Object.keys(needs).filter((setting) => !(setting in has)) : [];
}

function examinePlugins(name: string, { root }: Installation): Remark[] {
  return pluginsIn(name).map(({ isOriginal, uninstall }) => {
    if (isOriginal) {
      const text = "The original plugin (jctosta/agent-inbox) is installed. It takes no lock, so it can lose items.";
      return wrong(`${text} Your items stay when you remove it.`, uninstall);
    }
    if (name !== "codex" || onPath("agent-inbox").some((path) => !isFleeting(path))) return ok("Has the plugin.");
    const fix = `npm install -g --install-links ${shellWord(root)}`;
    return wrong("The plugin runs agent-inbox, which is not on the PATH.", fix);
  });
}

function examineHost(host: Host, installation: Installation): Remark[] {
  const { name, configs } = host;
  const setup = `agent-inbox setup ${name}`;
  const plugins = examinePlugins(name, installation);
  const found = configs.flatMap(({ file, entries }) => {
    const data = readConfig(file);
    return entries.map((entry) => ({ file, entry, ours: occupantsOf(data, entry).filter(entry.isOurs) }));
  });
  if (found.every(({ ours }) => ours.length === 0)) {
    return plugins.length > 0 || !isHere(host) ? plugins : [absent(host.plugin ?? setup)];
  }
  if (hasOurPlugin(name)) {
    return [
      ...plugins,
      wrong("It is set up as well, so every tool is there twice. Keep one of the two.", `${setup} --remove`),
    ];
  }
  const faults = found.flatMap(({ file, entry, ours }) => {
    if (ours.length === 0) return wrong(`A part of the setup is missing from ${file}.`, setup);
    if (ours.length > 1) return wrong(`${file} has the same hook twice.`, `${setup} --remove && ${setup}`);
    const fault = programsOf(ours[0]).flatMap((program) => commandFault(program) ?? [])[0];
    if (fault !== undefined) return wrong(`${file} runs ${fault}.`, setup);
    const lacking = lackingFrom(ours[0], entry).join(" and ");
    return lacking ? wrong(`A hook in ${file} lacks ${lacking}, which this release sets.`, setup) : [];
  });
  const distinct = [...new Map(faults.map((fault) => [fault.text, fault])).values()];
  return [
    ...plugins,
    ...(distinct.length > 0 ? distinct : [ok(`Set up in ${configs.map(({ file }) => file).join(" and ")}.`)]),
  ];
}

function examinePi(installation: Installation): Remark[] {
  const install = piInstallOf(installation.root);
  return install ? [absent(install)] : examinePlugins("pi", installation);
}

/** Reads, and changes nothing. One subject's fault never hides another's. */
export async function examine(installation: Installation): Promise<Finding[]> {
  const subjects: [string, () => Remark[] | Promise<Remark[]>][] = [
    ["agent-inbox", () => examineCommand(installation)],
    ["Inbox", examineInbox],
    ...hostsFor(launchOf(installation)).map((host): [string, () => Remark[]] => [
      host.title,
      () => examineHost(host, installation),
    ]),
    ["pi", () => examinePi(installation)],
  ];
  const findings = subjects.map(async ([subject, look]) => {
    const remarks = await (async () => look())().catch((error) => [wrong(messageOf(error))]);
    return remarks.map((remark) => ({ subject, ...remark }));
  });
  return (await Promise.all(findings)).flat();
}
