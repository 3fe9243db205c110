import { Text } from "@earendil-works/pi-tui";
import { settleQuietly } from "../src/inbox/agents/delivery.ts";
import { type Schema, TOOLS } from "../src/inbox/agents/tools.ts";
import { type Arguments, isRecord } from "../src/inbox/arguments.ts";
import { printable } from "../src/inbox/text.ts";
import { toolCallSubjectOf } from "../src/inbox/view/tool-call-subject.ts";
import { agentCaller, canWake, type Session } from "./session.ts";

/**
 * pi checks arguments against the schema, and would refuse `"#3"` before our parser could read it. So it is shown
 * stand-ins for what is required, and the model's own arguments pass beside them.
 */
function pastValidation({ required, properties }: Schema, sent: unknown): Arguments {
  const standIns = required.map((name) => [name, properties[name]?.type === "string" ? "" : 0]);
  return { ...Object.fromEntries(standIns), sent: isRecord(sent) ? sent : {} };
}

export function serveTools(session: Session): void {
  for (const { name, description, inputSchema, run } of TOOLS) {
    session.pi.registerTool({
      name,
      label: name,
      description,
      // Without a snippet, pi's system prompt leaves the tool out of its list.
      promptSnippet: description.split(/[,:]/)[0],
      parameters: inputSchema,
      prepareArguments: (sent) => pastValidation(inputSchema, sent),

      async execute(_id, prepared, _signal, _onUpdate, ctx) {
        const call = {
          caller: await agentCaller(session, ctx),
          deliveryState: session.deliveryState,
          canWake: canWake(ctx),
        };
        const { text, summary, delivery } = await run((prepared as { sent: Arguments }).sent, call);
        await settleQuietly(delivery, true);
        return { content: [{ type: "text", text }], details: { summary } };
      },

      renderCall: (args, theme) =>
        new Text(`${theme.fg("toolTitle", theme.bold(name))} ${toolCallSubjectOf(args)}`, 0, 0),

      renderResult({ content, details }, { expanded }, theme) {
        const text = printable(content.map((part) => (part.type === "text" ? part.text : "")).join(""));
        const summary = !expanded && isRecord(details) && typeof details.summary === "string" ? details.summary : text;
        return new Text(theme.fg("toolOutput", summary), 0, 0);
      },
    });
  }
}
