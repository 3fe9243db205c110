import { createRemoteStore } from "../../src/inbox/remote/remote-store.ts";
import { parseRequest } from "../../src/inbox/rules/request.ts";
import { saveConnection } from "../../src/local/connection.ts";
import { nodeNetwork } from "../../src/local/network.ts";
import { createWorld } from "./world.ts";

export const PERSON = { role: "person" };
export const AGENT = { role: "agent", host: "remote", conversation: "one", checkout: "/code/shop" };

export const flagging = (args) => ({ type: "flag", id: crypto.randomUUID(), request: parseRequest(args) });
export const answering = (n, words) => ({ type: "close", numbers: [n], status: "done", words });

/** A machine's settings for the server, with new tokens. */
export async function connectionTo(server, grant = {}) {
  const [agent, person] = [await server.token(["read", "write"], grant), await server.token(["person"], grant)];
  return { url: server.url, machine: "desk", agentToken: agent.secret, personToken: person.secret };
}

export const remoteStore = (connection, network = nodeNetwork) => createRemoteStore(network, connection);

/** Another computer, with its own home and its own clone of shop. Given settings, it is connected. */
export async function machineIn(world, connection = undefined, remote = "git@example.com:acme/shop.git") {
  const machine = createWorld();
  world.onEnd(machine.end);
  machine.git("remote", "add", "origin", remote);
  if (connection) await saveConnection(machine.folder, connection);
  return machine;
}
