import { isRecord } from "../arguments.ts";
import { InboxError } from "../error.ts";
import { checkLength, LIMITS } from "../limits.ts";
import { excerpt, isOff } from "../text.ts";

/** Parses and formats connection.json, which holds the server's URL and this machine's tokens. */

/** The server that this machine uses in place of its inbox files. */
export interface ServerConnection {
  /** The server's URL, with any path prefix and no trailing slash. */
  url: string;
  /** This machine's name, which tells its checkouts from another machine's at the same path. */
  machine: string;
  agentToken: string;
  /** The person's token. Without it this machine can ask and read, but cannot answer. */
  personToken?: string;
  /** The id of the person's token, once `connect --control` lets it and its devices see and answer this machine's prompts. */
  control?: string;
  /** The person has chosen to send tokens unencrypted to another machine. */
  allowHttp?: boolean;
}

export const CONNECTION_FILE = "connection.json";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** `AGENT_INBOX_SERVER=0` keeps a process to the local files. */
export const isServerOn = (setting: string | undefined): boolean => !isOff(setting);

/** Whether an error is temporary, such as a server that cannot be reached. */
export const isUnavailable = (error: unknown): boolean => error instanceof InboxError && error.code === "unavailable";

/** Validates a typed or pasted server address, and returns the one form that is saved and compared. */
export function parseServerUrl(typed: string, allowHttp = false): string {
  checkLength("URL", typed, LIMITS.link);
  const text = typed.trim();
  const scheme = LOOPBACK.test(text.replace(/(?::\d+)?(?:\/.*)?$/, "")) ? "http" : "https";
  const spelled = /^[a-z][\w+.-]*:\/\//i.test(text) ? text : `${scheme}://${text}`;
  const url = URL.canParse(spelled) ? new URL(spelled) : undefined;
  // What was typed is not repeated: it may be a token, or hold one.
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.username ||
    url.password ||
    url.search ||
    text.includes("ainbox_")
  ) {
    throw new InboxError(
      "invalid",
      "That is not a server's URL. Write https://host or https://host/prefix, with no token in it.",
    );
  }
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname) && !allowHttp) {
    throw new InboxError(
      "forbidden",
      `Tokens would travel to ${url.host} unencrypted. Use https, or on a private network: agent-inbox connect --allow-http`,
    );
  }
  return url.origin + url.pathname.replace(/(?:\/api\/mcp|\/dashboard)?\/*$/, "");
}

/** Validates a token for use in a header. The error never quotes it. */
export function parseToken(typed: unknown, whose: string): string {
  const token = typeof typed === "string" ? typed.trim() : "";
  if (/^[\w.~+/=-]{1,4096}$/.test(token)) return token;
  throw new InboxError("invalid", `${whose} token is missing or is no token. Make one with: agent-inbox token create`);
}

/** Normalizes a machine's name. A single letter is padded, because it would look like a Windows drive. */
export function machineNamed(typed: string): string {
  const name = typed
    .normalize("NFKC")
    .trim()
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-")
    .slice(0, 64);
  if (name) return name.padEnd(2, "_");
  throw new InboxError("invalid", "The machine's name is empty. Give one with --machine.");
}

/**
 * Parses the file's text. A damaged file is an error, never "not connected": items would go to a list that nobody
 * reads.
 */
export function parseConnection(text: string, file: string): ServerConnection {
  const damaged = (cause: string) =>
    new InboxError(
      "damaged",
      `Cannot read ${file}: ${cause} Run agent-inbox connect URL again, or agent-inbox disconnect.`,
    );
  let stored: unknown;
  try {
    stored = JSON.parse(text.trim());
  } catch {
    // The parser's own message would quote the tokens.
    throw damaged("it is not valid JSON in UTF-8.");
  }
  if (!isRecord(stored)) throw damaged("it holds no settings.");
  if (typeof stored.version === "number" && stored.version > 1) {
    throw new InboxError("newer", `${file} is in format ${stored.version}, from a newer agent-inbox. Update this one.`);
  }
  const { url, machine, agentToken, personToken, control } = stored;
  if (typeof url !== "string") throw damaged('it has no "url".');
  if (typeof machine !== "string") throw damaged('it has no "machine".');
  const allowHttp = stored.allowHttp === true || undefined;
  try {
    return {
      url: parseServerUrl(url, allowHttp),
      machine: machineNamed(machine),
      agentToken: parseToken(agentToken, "The agents'"),
      personToken: personToken ? parseToken(personToken, "Your") : undefined,
      control: personToken && typeof control === "string" ? control : undefined,
      allowHttp,
    };
  } catch (error) {
    throw damaged(`${excerpt((error as Error).message.split(". ")[0] ?? "", 200)}.`);
  }
}

export const formatConnection = (connection: ServerConnection): string =>
  `${JSON.stringify({ version: 1, ...connection }, null, 2)}\n`;
