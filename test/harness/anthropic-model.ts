import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { scriptedModel } from "./scripted-model.ts";

const textOf = (content) =>
  typeof content === "string"
    ? content
    : (content ?? []).map((block) => block.text ?? textOf(block.content)).join("\n");

/**
 * A model on loopback that speaks Anthropic's Messages API. Each request takes the next scripted reply:
 * text, `{tool, input}`, or a promise of either, which holds the turn open. With none left it says "OK".
 */
export async function startAnthropicModel(world) {
  const requests = [];
  const replies = [];

  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const body = await json(request);
    const at = performance.now();
    if (!body.tools?.length) return stream(response, body, "A title");
    const since = body.messages.findLastIndex((message) => message.role === "assistant") + 1;
    const read = (messages) => messages.map((message) => textOf(message.content)).join("\n");
    requests.push({ at, body, all: read(body.messages), news: read(body.messages.slice(since)) });
    stream(response, body, (await replies.shift()) ?? "OK");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  world.onEnd(() => server.close().closeAllConnections());

  return scriptedModel(`http://127.0.0.1:${server.address().port}`, requests, replies);
}

function stream(response, body, reply) {
  const name = reply.tool && (body.tools.find((tool) => tool.name.endsWith(reply.tool))?.name ?? reply.tool);
  const [content_block, delta] = name
    ? [
        { type: "tool_use", id: `toolu_${randomUUID()}`, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: reply },
      ];
  const usage = { input_tokens: Math.ceil(JSON.stringify(body.messages).length / 4), output_tokens: 1 };
  const message = {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model: body.model,
    content: [],
    usage,
  };
  const events = [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

export const occurrences = (text, words) => text.split(words).length - 1;
