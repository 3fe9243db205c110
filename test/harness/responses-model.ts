import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { scriptedModel } from "./scripted-model.ts";

const textOf = (part) =>
  typeof part === "string"
    ? part
    : Array.isArray(part)
      ? part.map(textOf).join("\n")
      : (part.text ?? textOf(part.content ?? part.output ?? ""));

const isModels = (item) => item.role === "assistant" || item.type === "function_call";

/** A model on loopback that speaks OpenAI's Responses API. A test uses it like the one in anthropic-model.ts. */
export async function startResponsesModel(world) {
  const requests = [];
  const replies = [];

  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url !== "/v1/responses") return response.writeHead(404).end();
    const body = await json(request);
    if (!body.tools?.length || body.text?.format) return stream(response, body, "A title");
    const news = textOf(body.input.slice(body.input.findLastIndex(isModels) + 1));
    requests.push({ at: performance.now(), body, all: textOf(body.input), news });
    stream(response, body, (await replies.shift()) ?? "OK");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  world.onEnd(() => server.close().closeAllConnections());

  return scriptedModel(`http://127.0.0.1:${server.address().port}/v1`, requests, replies);
}

function stream(response, body, reply) {
  const id = randomUUID();
  const namespace = body.tools.find(({ tools }) => tools?.some(({ name }) => name === reply.tool))?.name;
  const item = reply.tool
    ? { type: "function_call", call_id: id, namespace, name: reply.tool, arguments: JSON.stringify(reply.input) }
    : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: reply }] };
  const events = [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}
