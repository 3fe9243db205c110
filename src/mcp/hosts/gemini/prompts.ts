/** Turns Gemini CLI's dialogs into prompts, and finds the prompt that a finished tool call had. */
import { basename } from "node:path";
import { isRecord } from "../../../inbox/arguments.ts";
import { type Prompt, type PromptRequest, type Question, safeText } from "../../../inbox/conversations/prompt.ts";
import type { HookEvent } from "../hook-event.ts";
import { textOf } from "../host-hooks.ts";

const unanswerableReason = "Gemini CLI takes no answer from outside.";

const fieldsOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
const listOf = (value: unknown) => (Array.isArray(value) ? value.filter(isRecord) : []);

/** A confirmation does not name its tool, so each of its types stands for these. Any other type is `OTHER_TOOL`. */
const TOOLS = { shell: "run_shell_command", edit: "edit", plan: "exit_plan_mode", question: "ask_user" };
const OTHER_TOOL = "tool";

function shownOf(details: Record<string, unknown>): PromptRequest | undefined {
  const title = textOf(details.title) ?? "Confirm";
  switch (details.type) {
    // The tool's own hook has shown it, with its questions.
    case "ask_user":
      return undefined;
    case "exec":
      return { kind: "permission", tool: TOOLS.shell, format: "command", text: textOf(details.command) ?? title };
    case "edit": {
      const text = (textOf(details.fileDiff) ?? "").replace(/^Index: .*\n=+\n/, "");
      return { kind: "permission", tool: TOOLS.edit, format: "diff", title: `Edit ${details.fileName}`, text };
    }
    case "exit_plan_mode":
      return { kind: "plan", tool: TOOLS.plan, format: "text", text: title };
    default: {
      const mcpTool = details.type === "mcp" ? `${details.serverName}: ${details.toolName}` : undefined;
      return { kind: "permission", tool: OTHER_TOOL, format: "text", text: mcpTool ?? textOf(details.prompt) ?? title };
    }
  }
}

/** The prompt for a `Notification` event. */
export function confirmationOf({ fields, cwd }: HookEvent): PromptRequest | undefined {
  const shown = fields.notification_type === "ToolPermission" ? shownOf(fieldsOf(fields.details)) : undefined;
  return shown && { ...shown, folder: cwd, unanswerableReason };
}

/** The prompt for the question tool's `BeforeTool` event. */
export function questionsOf({ fields }: HookEvent): PromptRequest | undefined {
  const questions = listOf(fieldsOf(fields.tool_input).questions).map(
    ({ question, options, multiSelect }): Question => ({
      text: textOf(question) ?? "",
      options: listOf(options).map((each) => ({
        label: textOf(each.label) ?? "",
        description: textOf(each.description),
      })),
      isMultiple: multiSelect === true,
    }),
  );
  if (fields.tool_name !== TOOLS.question || questions.length === 0) return undefined;
  const text = questions.map((question) => question.text).join("\n");
  return { kind: "question", tool: TOOLS.question, format: "text", text, questions, unanswerableReason };
}

/** Whether the prompt was for the call that an `AfterTool` event reports. Gemini CLI gives neither of them an id. */
export function isAboutCall({ tool, text, title }: Prompt, { fields }: HookEvent): boolean {
  const { command, file_path } = fieldsOf(fields.tool_input);
  switch (fields.tool_name) {
    // The dialog leaves out a wrapper such as `bash -c`.
    case TOOLS.shell:
      return tool === TOOLS.shell && safeText(String(command)).includes(text);
    case "write_file":
    case "replace":
      return tool === TOOLS.edit && title.endsWith(basename(String(file_path)));
    case TOOLS.plan:
    case TOOLS.question:
      return tool === fields.tool_name;
    default:
      return tool === OTHER_TOOL;
  }
}
