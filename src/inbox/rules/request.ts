import { type Arguments, booleanArgument, listArgument, textArgument, wordArgument } from "../arguments.ts";
import { InboxError } from "../error.ts";
import { type Content, KIND_LABELS, KINDS, type Kind } from "../item.ts";
import { checkLength, LIMITS } from "../limits.ts";
import { excerpt, oneLine, printable, trimKeepingIndent } from "../text.ts";
import { refuseCredentials } from "./credentials.ts";

/** A question that has been checked and cleaned, and is fit to become an item. */
export interface Request extends Content {
  title: string;
  kind?: Kind;
  blocking?: boolean;
}

const KINDS_BY_WORD = Object.fromEntries(
  KINDS.flatMap((kind) => [kind, KIND_LABELS[kind]].map((word) => [word, kind])),
);

/** The one gate for new items, from a model, a person or a script. It takes `flag_for_user`'s argument names. */
export function parseRequest(args: Arguments, checkout?: string): Request {
  const field = (name: string, limit: number, wayOut?: string): string | undefined => {
    const text = textArgument(args, name);
    return text === undefined ? undefined : checked(name, text, limit, wayOut);
  };
  const title = oneLine(field("title", LIMITS.line, "Keep it to one line and put the rest in the detail.") ?? "");
  if (!title) throw new InboxError("invalid", "The title is missing. Say in one line what is needed.");

  return {
    title,
    kind: wordArgument(args, "kind", KINDS_BY_WORD, `one of ${KINDS.join(", ")}`),
    blocking: booleanArgument(args, "blocking"),
    detail:
      trimKeepingIndent(printable(field("detail", LIMITS.text, "Put it in a file and name the file.") ?? "")) ||
      undefined,
    options: parseOptions(listArgument(args, "options") ?? []),
    command: parseCommand(field("command", LIMITS.text, "Put it in a script and give the command that runs that.")),
    link: oneLine(field("link", LIMITS.link) ?? "") || undefined,
    ...parseDestination(field("env_var", LIMITS.line)?.trim(), field("env_file", LIMITS.link)?.trim(), checkout),
  };
}

function checked(name: string, text: string, limit: number, wayOut?: string): string {
  checkLength(name, text, limit, wayOut);
  refuseCredentials(printable(text), "Leave the value out, and name the variable that holds it.");
  return text;
}

function parseOptions(given: string[]): string[] | undefined {
  if (given.length > LIMITS.options) {
    throw new InboxError("limit", `There are ${given.length} options. Offer the best ${LIMITS.options} at most.`);
  }
  const options = new Set(given.map((option) => oneLine(checked("option", option, LIMITS.line))).filter(Boolean));
  return options.size > 0 ? [...options] : undefined;
}

/** What is copied has to be what was shown, so a command is refused where other text would be cleaned. */
function parseCommand(command: string | undefined): string | undefined {
  if (command === undefined || printable(command) === command) return command;
  throw new InboxError(
    "invalid",
    "The command holds control or invisible characters. Write them as escapes, like $'\\e', and end lines with \\n.",
  );
}

function parseDestination(envVar?: string, envFile?: string, checkout?: string): Pick<Content, "envVar" | "envFile"> {
  if (envVar === undefined) {
    if (envFile === undefined) return {};
    throw new InboxError("invalid", "env_file needs env_var: the name of the variable to set in it.");
  }
  if (!/^[A-Za-z_]\w*$/.test(envVar)) {
    throw new InboxError("invalid", "env_var must be a variable's name alone, like STRIPE_SECRET_KEY.");
  }
  const path = (envFile ?? ".env").replaceAll("\\", "/");
  const inside = checkout && path.startsWith(`${checkout}/`) ? path.slice(checkout.length + 1) : path;
  return { envVar, envFile: checkEnvFile(inside.replace(/^(?:\.\/)+/, "")) };
}

/** Secrets go only to `.env` or `.env.*`, by a plain relative path that stays inside the checkout. */
function checkEnvFile(path: string): string {
  const steps = path.split("/");
  const isPlain = path === oneLine(path) && steps.every((step) => !/^(?:\.{0,2}|~|\.git)$|[:\\]/i.test(step));
  if (isPlain && /^\.env(?:\.[\w.-]+)?$/.test(steps.at(-1) ?? "")) return path;
  throw new InboxError(
    "invalid",
    `env_file must be .env or .env.<name> inside this checkout, like apps/web/.env.local, not ${excerpt(path, 60)}.`,
  );
}
