import { A2A_PROTOCOL_VERSION, AgentCard } from "@a2a-js/sdk";
import { duplicateInterfacesForLegacy } from "@a2a-js/sdk/compat/v0_3";
import { InboxError } from "../../inbox/error.ts";
import { excerpt } from "../../inbox/text.ts";
import { type AgentView, listAgents } from "../../mailbox/agents.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { USER } from "../../mailbox/names.ts";
import type { Server } from "../context.ts";

/** Builds A2A agent cards: the server's own, and one for each registered agent. */

export const BINDING = "JSONRPC";

const ASK_PERSON_SKILL = {
  id: USER,
  name: "Ask the person",
  description: "The task waits in the person's inbox, and their answer completes it.",
  tags: ["human-in-the-loop"],
};

function cardOf({ publicUrl, installation }: Server, path: string, fields: object): AgentCard {
  const url = new URL(path, publicUrl).href;
  const offered = [{ url, protocolBinding: BINDING, protocolVersion: A2A_PROTOCOL_VERSION, tenant: "" }];
  return AgentCard.fromJSON({
    version: installation.version,
    supportedInterfaces: duplicateInterfacesForLegacy(offered, [BINDING]),
    capabilities: { streaming: true, pushNotifications: true, extendedAgentCard: true },
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    defaultInputModes: ["text/plain", "application/json"],
    defaultOutputModes: ["text/plain"],
    ...fields,
  });
}

const descriptionOf = ({ name, role, description }: AgentView): string => description || role || `The agent ${name}.`;

const asSkill = (agent: AgentView) => ({
  id: agent.name,
  name: agent.name,
  description: descriptionOf(agent),
  tags: ["agent", ...(agent.tags ?? [])],
});

/** Builds the server's card. The public card needs no credential, so only the extended card is given `agents`. */
export const serverCard = (server: Server, agents: AgentView[] = []): AgentCard =>
  cardOf(server, "a2a", {
    name: "agent-inbox",
    description:
      "Takes tasks for a person and their agents. A task goes to the person unless metadata.to_agent names an agent.",
    skills: [ASK_PERSON_SKILL, ...agents.map(asSkill)],
  });

/** Builds an agent's card from what the agent gave `agent_register`. */
export async function agentCard(server: Server, mailbox: Mailbox, name: string): Promise<AgentCard> {
  const path = `a2a/agents/${name}`;
  if (name === USER)
    return cardOf(server, path, { name, description: ASK_PERSON_SKILL.description, skills: [ASK_PERSON_SKILL] });
  const agent = (await listAgents(mailbox)).find((each) => each.name === name);
  if (!agent) throw new InboxError("not-found", `No agent ${excerpt(name, 60)} has registered. See the extended card.`);
  const skills = agent.skills?.map((skill) => ({ ...skill, tags: skill.tags?.length ? skill.tags : ["agent"] }));
  return cardOf(server, path, {
    name,
    description: descriptionOf(agent),
    ...(agent.version && { version: agent.version }),
    skills: skills?.length ? skills : [asSkill(agent)],
  });
}
