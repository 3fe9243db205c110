// Bytes are counted in the requests that the real Claude Code sends to a scripted model, and in what the MCP server
// lists. Before each of 20 prompts, another process adds an item with a 40-character title and a 60-character detail.
import { startClaude } from "../test/harness/claude.ts";
import { connectMcp, openInbox, sideBySide } from "./inbox.ts";
import { inWorld, repeat } from "./measure.ts";

const PROMPTS = 20;
const TOOLS_GOAL = 2200;

const bytes = (count) => `${count.toLocaleString("en")} bytes`;
const sizeOf = (text) => Buffer.byteLength(text);

/** Hosts pass on only these parts of a tool, and put a prefix of their own before its name. */
const sizeOfTools = (tools) =>
  sizeOf(
    JSON.stringify(
      tools.map(({ name, description, inputSchema, input_schema = inputSchema }) => ({
        name: name.split("__").at(-1),
        description,
        input_schema,
      })),
    ),
  );

const converse = (plugin) =>
  inWorld(async (world) => {
    const { add } = await openInbox(world);
    const claude = await startClaude(world, { plugin });
    const notes = await repeat(PROMPTS, async (index) => {
      const title = `Review step ${index + 10} of the migration plan`.padEnd(40, "s");
      await add({ title, detail: "It drops the old orders table, which the reports still read." });
      const { news } = await claude.turn();
      if (!news.includes(title)) throw new Error(`The model was not told of item ${index + 1}:\n${news}`);
      return sizeOf(/<user_inbox>.*<\/user_inbox>/s.exec(news)[0]);
    });
    const tools = claude.model.requests.at(-1).body.tools.filter(({ name }) => name.includes("agent-inbox"));
    return { tools: sizeOfTools(tools), notes: notes.reduce((sum, size) => sum + size) };
  });

export default async function ({ report, option }) {
  const mcp = await inWorld(async (world) => {
    const client = await connectMcp(world);
    return sizeOfTools((await client.listTools()).tools) + sizeOf(client.getInstructions() ?? "");
  });
  report("Both tools and the instructions, over MCP", bytes(mcp), bytes(TOOLS_GOAL), mcp <= TOOLS_GOAL);

  const { ours, peer } = await sideBySide(option, converse);
  report("Both tools, in Claude Code", bytes(ours.tools), bytes(TOOLS_GOAL), ours.tools <= TOOLS_GOAL);
  if (peer) report("The same for the peer", bytes(peer.tools));
  const goal = `a fifth of the peer's${peer ? "" : " (give --peer-plugin to check)"}`;
  report(`Hidden notes over ${PROMPTS} prompts`, bytes(ours.notes), goal, peer && ours.notes <= peer.notes / 5);
  if (peer) report("The same for the peer", `${bytes(peer.notes)}, ${(peer.notes / ours.notes).toFixed(1)} × ours`);
}
