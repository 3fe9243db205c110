import { callTool } from "./remote-mcp.ts";

/** An agent with a token of its own. `call` goes to `/api/mcp`, and resolves with the tool's structured result. */
export async function agentAt(server, subject, { scopes = ["read", "write"], team = "local" } = {}) {
  const { id, secret: token } = await server.token(scopes, { subject, team });
  async function call(name, args = {}, through = server) {
    const { reply } = await callTool(through, token, name, args);
    return reply.result?.structuredContent ?? reply;
  }
  const send = (recipient, through = server) =>
    call("msg_send", { sender: subject, recipient, subject: "Plans", body: "Private words" }, through);
  return { id, token, call, send };
}
