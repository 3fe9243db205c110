/** Connects this machine to a server, shows the connection, and disconnects. */
import { existsSync } from "node:fs";
import { hostname } from "node:os";
import type { Command } from "commander";
import { debugError } from "../inbox/debug.ts";
import { InboxError, messageOf } from "../inbox/error.ts";
import { isOpen } from "../inbox/item.ts";
import { machineNamed, parseServerUrl } from "../inbox/remote/connection.ts";
import { sharedProject } from "../inbox/remote/shared-name.ts";
import { joinUpTo, oneLine, plural } from "../inbox/text.ts";
import { durationOf } from "../inbox/view/durations.ts";
import { projectName } from "../inbox/view/names.ts";
import { connectionFile, readConnection } from "../local/connection.ts";
import { nodeDisk } from "../local/disk.ts";
import { markedAgent } from "../local/marker.ts";
import { isConnected, localFolder, locateFolder, openLocalStore } from "../local/store.ts";
import { onlyThePersonCan, projectOption, requirePerson } from "./caller.ts";
import { askForTokens, checkedTokens, principalOf } from "./connection-tokens.ts";
import { saveWithControl, withdrawConversations } from "./control.ts";
import { fail, print, printJson } from "./output.ts";

interface Options {
  allowHttp?: boolean;
  machine?: string;
  control?: boolean;
  json?: boolean;
}

const RESTART = "Agents that are running keep the inbox that they have: restart them.";
const GIVE_CONTROL = "let a server's devices answer this machine's prompts";

/** Throws if an agent runs the command, since it could redirect every question and answer to another server. */
function refuseAgents(action: string): void {
  if (markedAgent()) throw onlyThePersonCan(action);
}

/** Describes the items still open in the local files. They stay there, since they are private and keep their numbers. */
async function localItemsNotice(folder: string): Promise<string | undefined> {
  const lists = (await openLocalStore(folder).projects()).flatMap(({ project, inbox }) => {
    const open = inbox?.items.filter(isOpen).length;
    return open ? { name: projectName(project.path), open } : [];
  });
  if (lists.length === 0) return undefined;
  const total = lists.reduce((sum, { open }) => sum + open, 0);
  const names = joinUpTo(lists.map(({ name }) => name));
  return `Still open in this machine's own files: ${plural(total, "item")}, in ${names}. See them with agent-inbox, marked (local).`;
}

export async function connect(command: Command, typed: string, options: Options): Promise<void> {
  refuseAgents("connect this machine to a server");
  if (options.control) requirePerson(GIVE_CONTROL);
  if (command.args.length > 1) {
    throw new InboxError("invalid", "A token on the command line stays in your shell's history. Give the URL alone.");
  }
  const folder = localFolder();
  const url = parseServerUrl(typed, options.allowHttp);
  let earlier: string | undefined;
  try {
    // A host name may change with the network, and items that are open have the old one.
    earlier = readConnection(folder).machine;
  } catch (error) {
    if (error instanceof InboxError && error.code === "newer") throw error;
    debugError("read the earlier connection", error);
  }
  const machine = machineNamed(options.machine ?? earlier ?? hostname());
  const connection = {
    url,
    machine,
    ...(await checkedTokens(url, await askForTokens())),
    allowHttp: options.allowHttp,
  };
  await saveWithControl(folder, connection, options.control);
  await showConnection(command, options);
  if (!options.json) print(RESTART);
}

/** `connect --control` or `--no-control`, with no URL. Running agents follow it with no restart. */
export async function changeControl(command: Command, options: Options): Promise<void> {
  refuseAgents("change who controls this machine");
  if (options.control) requirePerson(GIVE_CONTROL);
  const folder = localFolder();
  if (!existsSync(connectionFile(folder))) {
    throw new InboxError("not-found", "This machine is not connected. Give the URL: agent-inbox connect URL --control");
  }
  await saveWithControl(folder, readConnection(folder), options.control);
  await showConnection(command, options);
}

export async function showConnection(command: Command, { json }: Options): Promise<void> {
  const folder = localFolder();
  if (!existsSync(connectionFile(folder))) {
    return json
      ? printJson(null)
      : print(`Not connected: the inbox is in ${folder}. To use a server: agent-inbox connect URL`);
  }
  const { url, machine, agentToken, personToken, control } = readConnection(folder);
  const project = sharedProject((await locateFolder(projectOption(command) ?? ".")).project, machine).path;
  const ask = async (token?: string) => token && principalOf(url, token).catch(messageOf);
  const [agents, person] = await Promise.all([ask(agentToken), ask(personToken)]);
  const errors = new Set([agents, person].filter((each) => typeof each === "string"));

  function describe(principal: typeof agents): string {
    if (typeof principal !== "object")
      return principal ? "not confirmed" : "none, so nobody can answer from this machine";
    return `${principal.subject} in team ${principal.team}, expires in ${durationOf(principal.expiresAt - Date.now())}`;
  }

  const hasControl = control !== undefined && (typeof person !== "object" || person.id === control);
  if (json) printJson({ url, machine, project, agents, person, control: hasControl });
  else {
    const rows = {
      Server: url,
      "Agents' token": describe(agents),
      "Your token": describe(person),
      Control: hasControl
        ? "on: your token, and browsers paired with agent-inbox pair, see and answer this machine's prompts"
        : "off: the server gets only each agent's state. To answer prompts there: agent-inbox connect --control",
      Machine: machine,
      "This project": project,
    };
    for (const [name, value] of Object.entries(rows)) print(`${name.padEnd(15)}${oneLine(value)}`);
    const notes = [
      await localItemsNotice(folder),
      !isConnected(folder) && "AGENT_INBOX_SERVER keeps this shell to the local files.",
    ];
    for (const note of notes) if (note) print(note);
  }
  for (const error of errors) fail(error);
}

export async function disconnect(): Promise<void> {
  refuseAgents("disconnect this machine");
  const file = connectionFile(localFolder());
  if (!existsSync(file)) return print("Not connected.");
  await withdrawConversations(localFolder(), () => nodeDisk.remove(file));
  print(`Disconnected. The server keeps its items, and the tokens work until they are revoked there.\n${RESTART}`);
}
