import { InboxError } from "../inbox/error.ts";
import { parseToken, type ServerConnection } from "../inbox/remote/connection.ts";
import { createApi } from "../inbox/remote/remote-api.ts";
import { nodeNetwork } from "../local/network.ts";
import { isPerson, type Principal } from "../server/principal.ts";
import { readSecret } from "./prompt.ts";

/** Asks for the tokens that `connect` saves, and checks them with the server. */

export async function principalOf(url: string, token: string): Promise<Principal> {
  const principal = (await createApi(nodeNetwork, url)("/api/session", { token })).body as Principal | null;
  if (Array.isArray(principal?.scopes)) return principal;
  throw new InboxError("invalid", `What answers at ${url} is not agent-inbox. Check the URL and its path.`);
}

/** Reads the tokens from hidden prompts, or from standard input, one to a line. */
export async function askForTokens(): Promise<string[]> {
  if (!process.stdin.isTTY) return (await readSecret("")).match(/\S+/g) ?? [];
  const agents = parseToken(await readSecret("The agents' token"), "The agents'");
  const yours = await readSecret("Your own token, to answer from here (Enter for none)");
  return yours.trim() ? [agents, yours] : [agents];
}

export async function checkedTokens(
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
