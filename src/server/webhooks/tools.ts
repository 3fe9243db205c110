import type { Tool } from "@modelcontextprotocol/server";
import * as z from "zod";
import { runChecked } from "../../arguments/check.ts";
import { jsonSchemaOf } from "../../arguments/json-schema.ts";
import { parse } from "../../arguments/parse.ts";
import { seconds, text } from "../../arguments/shapes.ts";
import type { Arguments } from "../../inbox/arguments.ts";
import { DAY, SECOND } from "../../inbox/limits.ts";
import { asResult } from "../../mcp/mailbox-tools.ts";
import type { RequestContext, ToolSet } from "../../mcp/server.ts";
import { list, refresh, replay, type Subscriber, subscribe, unsubscribe } from "./subscriptions.ts";

/** The webhook tools, which both `/api/mcp` and the `webhook` commands call. */

const id = text(64).trim();
const ttl_seconds = seconds((365 * DAY) / SECOND).default((30 * DAY) / SECOND);

const SHAPES = {
  webhook_subscribe: z.object({
    url: z.string(),
    events: z.array(text(400)).max(20).default(["*"]),
    label: text(80).optional(),
    ttl_seconds,
  }),
  webhook_list: z.object({}),
  webhook_refresh: z.object({ id, ttl_seconds }),
  webhook_replay: z.object({ id, cursor: text(64).optional() }),
  webhook_unsubscribe: z.object({ id }),
};

export type WebhookToolName = keyof typeof SHAPES;
export type WebhookToolInput<Name extends WebhookToolName> = z.output<(typeof SHAPES)[Name]>;

const TOOLS = {
  webhook_subscribe: {
    run: subscribe,
    description:
      "Have signed events (item.*, message.*, task.*) posted to a URL, for 30 days. The secret is shown once.",
    annotations: { destructiveHint: false, openWorldHint: true },
  },
  webhook_list: {
    run: list,
    description: "Your webhooks, with counts and replay cursors.",
    annotations: { readOnlyHint: true },
  },
  webhook_refresh: {
    run: refresh,
    description: "Renew a webhook.",
    annotations: { destructiveHint: false, openWorldHint: false },
  },
  webhook_replay: {
    run: replay,
    description: "Send the events after a cursor again (default: all that are kept).",
    annotations: { destructiveHint: false, openWorldHint: true },
  },
  webhook_unsubscribe: { run: unsubscribe, description: "End a webhook.", annotations: { destructiveHint: true } },
};

type Output<Name extends WebhookToolName> = ReturnType<(typeof TOOLS)[Name]["run"]>;

/** Validates the arguments, which come from a model or the command line, and runs a tool. */
export function call<Name extends WebhookToolName>(who: Subscriber, name: Name, args: Arguments = {}): Output<Name> {
  const run = TOOLS[name].run as (who: Subscriber, input: unknown) => Output<Name>;
  return run(who, parse(SHAPES[name], args));
}

export const webhookTools = (identify: (request: RequestContext) => Promise<Subscriber>): ToolSet => ({
  tools: (Object.keys(TOOLS) as WebhookToolName[]).map((name) => {
    const { description, annotations } = TOOLS[name];
    const inputSchema = jsonSchemaOf(SHAPES[name]) as Tool["inputSchema"];
    return {
      definition: { name, description, inputSchema, annotations },
      call: (args, request) =>
        asResult(() => runChecked<object>(SHAPES[name], args, async () => call(await identify(request), name, args))),
    };
  }),
});
