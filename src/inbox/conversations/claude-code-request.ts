/** Turns the input of Claude Code's PermissionRequest hook into a prompt. The mod and the command hook share it. */

import { type Check, isFlag, isText, listOf, recordOf } from "../files/checks.ts";
import type { Disk } from "../files/disk.ts";
import { isWithin, withForwardSlashes } from "../project.ts";
import { joinSentences } from "../text.ts";
import { sessionRulesOf } from "./claude-code-rules.ts";
import type { PromptRequest } from "./prompt.ts";
import { diffHeaderOf, hunksOf } from "./unified-diff.ts";

/** The fields of the hook's input that are used. */
export interface ClaudeRequest {
  tool_name: string;
  tool_input?: unknown;
  cwd?: string;
  agent_id?: string;
  agent_type?: string;
  permission_suggestions?: unknown;
}

/** The file that an edit would change: its text, null if there is none yet, or nothing if it could not be read. */
export type FileText = string | null | undefined;

interface AskedQuestion {
  question: string;
  options: { label: string; description?: string; preview?: string }[];
  multiSelect?: boolean;
}

/** The inputs that are shown in a form of their own. */
interface Inputs {
  command: { command: string; description?: string; run_in_background?: boolean; dangerouslyDisableSandbox?: boolean };
  edit: { file_path: string; old_string: string; new_string: string; replace_all?: boolean };
  write: { file_path: string; content: string };
  plan: { plan: string; planFilePath?: string };
  questions: { questions: AskedQuestion[] };
}

/** An input with any other key is shown whole instead, because a newer host may give that key a meaning. */
const exactly =
  (required: Record<string, Check>, optional: Record<string, Check>): Check =>
  (value) =>
    recordOf(required, optional)(value) &&
    Object.keys(value as object).every((key) => Object.hasOwn(required, key) || Object.hasOwn(optional, key));

const OPTION = recordOf({ label: isText }, { description: isText, preview: isText });
const COMMAND_FLAGS = { run_in_background: isFlag, dangerouslyDisableSandbox: isFlag };

const FORMS: Record<keyof Inputs, { tools: string[]; fits: Check }> = {
  command: {
    tools: ["Bash", "PowerShell"],
    fits: exactly({ command: isText }, { description: isText, timeout: Number.isFinite, ...COMMAND_FLAGS }),
  },
  edit: {
    tools: ["Edit"],
    fits: exactly({ file_path: isText, old_string: isText, new_string: isText }, { replace_all: isFlag }),
  },
  write: { tools: ["Write"], fits: exactly({ file_path: isText, content: isText }, {}) },
  plan: { tools: ["ExitPlanMode"], fits: recordOf({ plan: isText }) },
  questions: {
    tools: ["AskUserQuestion"],
    fits: recordOf({ questions: listOf(recordOf({ question: isText, options: listOf(OPTION) })) }),
  },
};

/** The request's input, if it has this form. */
export function inputAs<Form extends keyof Inputs>(form: Form, request: ClaudeRequest): Inputs[Form] | undefined {
  const { tools, fits } = FORMS[form];
  // A mod is given keys whose value is undefined. The copy has none.
  const input: unknown = tools.includes(request.tool_name) && JSON.parse(JSON.stringify(request.tool_input ?? null));
  return fits(input) ? (input as Inputs[Form]) : undefined;
}

/** Reads the file that the request would change, for `promptRequestOf`. It never fails. */
export async function readChangedFile(disk: Pick<Disk, "read">, request: ClaudeRequest): Promise<FileText> {
  const path = (inputAs("edit", request) ?? inputAs("write", request))?.file_path;
  if (path === undefined) return undefined;
  return disk.read(path).then(
    (text) => text ?? null,
    () => undefined,
  );
}

type Shown = Omit<PromptRequest, "tool">;

function commandShown(input: Inputs["command"]): Shown {
  const reason = joinSentences(
    input.dangerouslyDisableSandbox && "Runs outside the sandbox.",
    input.run_in_background && "Runs in the background.",
    input.description,
  );
  return { kind: "permission", format: "command", text: input.command, reason };
}

function diffShown(verb: string, path: string, cwd: string, before: string | null, after: string): Shown {
  const [file, folder] = [withForwardSlashes(path), withForwardSlashes(cwd)];
  const title = `${verb} ${folder && isWithin(file, folder) ? file.slice(folder.length + 1) : path}`;
  const text = diffHeaderOf(before === null ? null : path, path) + hunksOf(before ?? "", after);
  return { kind: "permission", format: "diff", title, text: text.slice(0, -1) };
}

function editShown(input: Inputs["edit"], cwd: string, file: FileText): Shown {
  const { file_path: path, old_string: from, new_string: to, replace_all: isEverywhere } = input;
  if (file === null && from === "") return diffShown("Create", path, cwd, null, to);
  const parts = from && file ? file.split(from) : [];
  if (file && (parts.length === 2 || (parts.length > 2 && isEverywhere))) {
    return diffShown("Edit", path, cwd, file, parts.join(to));
  }
  // The host also matches text whose quotes or line endings differ, so all that is known is what it was asked.
  const where = isEverywhere ? "wherever it occurs" : "once";
  const reason = `Replaces this text ${where}. The line numbers are not the file's.`;
  return { ...diffShown("Edit", path, cwd, `${from}\n`, `${to}\n`), reason };
}

function writeShown({ file_path: path, content }: Inputs["write"], cwd: string, file: FileText): Shown {
  if (file !== undefined) return diffShown(file === null ? "Create" : "Overwrite", path, cwd, file, content);
  const reason = "Replaces the whole file, whose present text could not be read.";
  return { ...diffShown("Overwrite", path, cwd, "", content), reason };
}

function questionsShown({ questions }: Inputs["questions"]): Shown {
  const previews = ({ options }: AskedQuestion) =>
    options.flatMap(({ label, preview }) => (preview ? `\n${label}:\n${preview}\n` : []));
  return {
    kind: "question",
    format: "text",
    text: questions.flatMap((asked) => [asked.question, ...previews(asked)]).join("\n"),
    questions: questions.map(({ question, options, multiSelect }) => ({
      text: question,
      options: options.map(({ label, description }) => ({ label, description })),
      isMultiple: multiSelect === true,
      takesWords: true,
    })),
  };
}

const NOT_GIVEN = "Claude Code did not pass on what it asks.";

function wholeInputShown({ tool_name: tool, tool_input: input }: ClaudeRequest): Shown {
  const { url, file_path, notebook_path, path } = (input ?? {}) as Record<string, unknown>;
  const subject = [url, file_path, notebook_path, path].find((each) => typeof each === "string");
  const kind = FORMS.plan.tools.includes(tool) ? "plan" : FORMS.questions.tools.includes(tool) ? "question" : undefined;
  return {
    kind: kind ?? "permission",
    format: "text",
    title: joinSentences(tool, subject),
    text: JSON.stringify(input ?? {}, undefined, 2),
    unanswerableReason: kind && NOT_GIVEN,
  };
}

function shownOf(request: ClaudeRequest, file: FileText): Shown {
  const cwd = request.cwd ?? "";
  const [command, edit, write] = [inputAs("command", request), inputAs("edit", request), inputAs("write", request)];
  const [plan, questions] = [inputAs("plan", request), inputAs("questions", request)];
  if (command) return commandShown(command);
  if (edit) return editShown(edit, cwd, file);
  if (write) return writeShown(write, cwd, file);
  if (plan) return { kind: "plan", format: "markdown", text: plan.plan };
  return questions?.questions.length ? questionsShown(questions) : wholeInputShown(request);
}

/** The prompt for a request: a whole command, diff, plan or set of questions, or else all of the tool's input. */
export function promptRequestOf(request: ClaudeRequest, file?: FileText): PromptRequest {
  const shown = shownOf(request, file);
  return {
    ...shown,
    tool: request.tool_name,
    folder: request.cwd,
    subagent: request.agent_id === undefined ? undefined : request.agent_type || "subagent",
    rule: shown.kind === "permission" ? sessionRulesOf(request.permission_suggestions)?.words : undefined,
    takesDenialWords: true,
  };
}
