import { existsSync } from "node:fs";
import { hostname } from "node:os";
import type { Command } from "commander";
import { InboxError, messageOf } from "../inbox/error.ts";
import { isOpen } from "../inbox/item.ts";
import { machineNamed, parseServerUrl, parseToken, type ServerConnection } from "../inbox/remote/connection.ts";
import { createApi } from "../inbox/remote/remote-api.ts";
import { sharedProject } from "../inbox/remote/shared-name.ts";
import { oneLine, plural, someOf } from "../inbox/text.ts";
import { durationOf } from "../inbox/view/durations.ts";
import { projectName } from "../inbox/view/names.ts";
import { connectionFile, readConnection, saveConnection } from "../local/connection.ts";
import { nodeDisk } from "../local/disk.ts";
import { markedAgent } from "../local/marker.ts";
import { nodeNetwork } from "../local/network.ts";
import { isConnected, localFolder, locateFolder, openLocalStore } from "../local/store.ts";
import { isPerson, type Principal } from "../server/principal.ts";
import { onlyThePersonCan, projectOption } from "./caller.ts";
import { fail, print, printJson } from "./output.ts";
import { readSecret } from "./prompt.ts";

interface Options {
  allowHttp?: boolean;
  machine?: string;
  json?: boolean;
}

const RESTART = "Agents that are running keep the inbox that they have: restart them.";

/** An agent that could do this could send every question, and take every answer, elsewhere. */
function refuseAgents(deed: string): void {
  if (markedAgent()) throw onlyThePersonCan(deed);
}

async function holderOf(url: string, token: string): Promise<Principal> {
  const holder = (await createApi(nodeNetwork, url)("/api/session", { token })).body as Principal | null;
  if (Array.isArray(holder?.scopes)) return holder;
  throw new InboxError("invalid", `What answers at ${url} is not agent-inbox. Check the URL and its path.`);
}

/** Typed unseen one by one, or piped in one to a line. */
async function askForTokens(): Promise<string[]> {
  if (!process.stdin.isTTY) return (await readSecret("")).match(/\S+/g) ?? [];
  const agents = parseToken(await readSecret("The agents' token"), "The agents'");
  const yours = await readSecret("Your own token, to answer from here (Enter for none)");
  return yours.trim() ? [agents, yours] : [agents];
}

async function checkedTokens(
  url: string,
  typed: string[],
): Promise<Pick<ServerConnection, "agentToken" | "personToken">> {
  if (typed.length > 2) throw new InboxError("invalid", "Give the agents' token and then yours, and nothing else.");
  const agentToken = parseToken(typed[0], "The agents'");
  const personToken = typed[1] && parseToken(typed[1], "Your");
  const agents = await holderOf(url, agentToken);
  if (isPerson(agents)) {
    throw new InboxError(
      "invalid",
      "The first token is for agents, and this one answers as you. Make them their own: agent-inbox token create NAME",
    );
  }
  if (!agents.scopes.includes("read")) {
    throw new InboxError("invalid", "The agents' token cannot read the inbox. Make one with --scope read,write.");
  }
  const you = personToken && (await holderOf(url, personToken));
  if (you && !isPerson(you)) {
    throw new InboxError(
      "invalid",
      "The second token cannot answer as you. Make one with --scope person, or leave it out.",
    );
  }
  if (you && you.team !== agents.team) {
    throw new InboxError("invalid", "The two tokens are for different teams. Make both with the same --team.");
  }
  return { agentToken, personToken };
}

/** They are not sent to the server: others would read them there, and their askers know them by other numbers. */
async function leftHere(folder: string): Promise<string | undefined> {
  const lists = (await openLocalStore(folder).projects()).flatMap(({ project, inbox }) => {
    const open = inbox?.items.filter(isOpen).length;
    return open ? { name: projectName(project.path), open } : [];
  });
  if (lists.length === 0) return undefined;
  const total = lists.reduce((sum, { open }) => sum + open, 0);
  const names = someOf(lists.map(({ name }) => name));
  return `Still open in this machine's own files: ${plural(total, "item")}, in ${names}. See them with agent-inbox, marked (local).`;
}

export async function connect(command: Command, typed: string, options: Options): Promise<void> {
  refuseAgents("connect this machine to a server");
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
  }
  const machine = machineNamed(options.machine ?? earlier ?? hostname());
  await saveConnection(folder, {
    url,
    machine,
    ...(await checkedTokens(url, await askForTokens())),
    allowHttp: options.allowHttp,
  });
  await showConnection(command, options);
  if (!options.json) print(RESTART);
}

export async function showConnection(command: Command, { json }: Options): Promise<void> {
  const folder = localFolder();
  if (!existsSync(connectionFile(folder))) {
    return json
      ? printJson(null)
      : print(`Not connected: the inbox is in ${folder}. To use a server: agent-inbox connect URL`);
  }
  const { url, machine, agentToken, personToken } = readConnection(folder);
  const project = sharedProject((await locateFolder(projectOption(command) ?? ".")).project, machine).path;
  const ask = async (token?: string) => token && holderOf(url, token).catch(messageOf);
  const [agents, person] = await Promise.all([ask(agentToken), ask(personToken)]);
  const faults = new Set([agents, person].filter((each) => typeof each === "string"));

  function describe(holder: typeof agents): string {
    if (typeof holder !== "object") return holder ? "not confirmed" : "none, so nobody can answer from this machine";
    return `${holder.subject} in team ${holder.team}, expires in ${durationOf(holder.expiresAt - Date.now())}`;
  }

  if (json) printJson({ url, machine, project, agents, person });
  else {
    const rows = {
      Server: url,
      "Agents' token": describe(agents),
      "Your token": describe(person),
      Machine: machine,
      "This project": project,
    };
    for (const [name, value] of Object.entries(rows)) print(`${name.padEnd(15)}${oneLine(value)}`);
    const notes = [
      await leftHere(folder),
      !isConnected(folder) && "AGENT_INBOX_SERVER keeps this shell to the local files.",
    ];
    for (const note of notes) if (note) print(note);
  }
  for (const fault of faults) fail(fault);
}

export async function disconnect(): Promise<void> {
  refuseAgents("disconnect this machine");
  const file = connectionFile(localFolder());
  if (!existsSync(file)) return print("Not connected.");
  await nodeDisk.remove(file);
  print(`Disconnected. The server keeps its items, and the tokens work until they are revoked there.\n${RESTART}`);
}
