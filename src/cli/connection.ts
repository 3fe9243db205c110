/** Connects this machine to a server, shows the connection, and disconnects. */
import { existsSync } from "node:fs";
import { hostname } from "node:os";
import type { Command } from "commander";
import { debugError } from "../inbox/debug.ts";
import { InboxError, messageOf } from "../inbox/error.ts";
import { isOpen } from "../inbox/item.ts";
import { machineNamed, parseServerUrl, parseToken, type ServerConnection } from "../inbox/remote/connection.ts";
import { createApi } from "../inbox/remote/remote-api.ts";
import { sharedProject } from "../inbox/remote/shared-name.ts";
import { joinUpTo, oneLine, plural } from "../inbox/text.ts";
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

/** Throws if an agent runs the command, since it could redirect every question and answer to another server. */
function refuseAgents(action: string): void {
  if (markedAgent()) throw onlyThePersonCan(action);
}

async function principalOf(url: string, token: string): Promise<Principal> {
  const principal = (await createApi(nodeNetwork, url)("/api/session", { token })).body as Principal | null;
  if (Array.isArray(principal?.scopes)) return principal;
  throw new InboxError("invalid", `What answers at ${url} is not agent-inbox. Check the URL and its path.`);
}

/** Reads the tokens from hidden prompts, or from standard input, one to a line. */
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
  const agents = await principalOf(url, agentToken);
  if (isPerson(agents)) {
    throw new InboxError(
      "invalid",
      "The first token is for agents, and this one answers as you. Make them their own: agent-inbox token create NAME",
    );
  }
  if (!agents.scopes.includes("read")) {
    throw new InboxError("invalid", "The agents' token cannot read the inbox. Make one with --scope read,write.");
  }
  const you = personToken && (await principalOf(url, personToken));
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
  const ask = async (token?: string) => token && principalOf(url, token).catch(messageOf);
  const [agents, person] = await Promise.all([ask(agentToken), ask(personToken)]);
  const errors = new Set([agents, person].filter((each) => typeof each === "string"));

  function describe(principal: typeof agents): string {
    if (typeof principal !== "object")
      return principal ? "not confirmed" : "none, so nobody can answer from this machine";
    return `${principal.subject} in team ${principal.team}, expires in ${durationOf(principal.expiresAt - Date.now())}`;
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
  await nodeDisk.remove(file);
  print(`Disconnected. The server keeps its items, and the tokens work until they are revoked there.\n${RESTART}`);
}
