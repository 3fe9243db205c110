import { codeBlock, codeSpan } from "../src/inbox/text.ts";

/** How to format a command's reply for one host: as Markdown or plain text, and with slash or shell commands. */
export interface ReplyFormat {
  /** Escapes someone's words, so that they show as written. */
  text(words: string): string;
  strong(text: string): string;
  code(line: string): string;
  /** Formats a command, or text in another `language`, so that it shows and can be copied byte for byte. */
  block(command: string, language?: string): string;
  /** Formats one of our own commands, such as `done 3`, as it is typed in this host. */
  ownCommand(command: string): string;
  /** How to install the `agent-inbox` command, in a host that runs without it. */
  installation?: string;
  /** How to type the secret of item `n` unseen, in a host that has a masked field. */
  secretHint?(n: number): string;
}

const slash = (command: string): string => (/^(?:done|answer|explain)\b/.test(command) ? "/" : "/inbox ") + command;

/** A plan's Markdown gets no language, so that nothing draws it as a document and hides a comment or a link's address. */
const FENCE_LANGUAGES = new Map([
  ["command", "sh"],
  ["diff", "diff"],
  ["json", "json"],
]);

/** Claude Code, in a terminal or on a phone. */
export const MARKDOWN: ReplyFormat = {
  text: (words) =>
    words
      .replace(/[\\`*_[\]<~|]|&(?=#?\w+;)/g, "\\$&")
      .replace(/^( *)([#>+=-])/gm, "$1\\$2")
      .replace(/^( *\d+)([.)])/gm, "$1\\$2"),
  strong: (text) => `**${text}**`,
  code: codeSpan,
  block: (command, language = "command") => codeBlock(command, FENCE_LANGUAGES.get(language)),
  ownCommand: (command) => codeSpan(slash(command)),
};

/** A shell. */
export const PLAIN: ReplyFormat = {
  text: (words) => words,
  strong: (text) => text,
  code: (line) => line,
  block: (command) => codeBlock(command),
  ownCommand: (command) => `\`agent-inbox ${command}\``,
};

/** A host with slash commands that draws their replies as they are. */
export const PLAIN_SLASH: ReplyFormat = { ...PLAIN, ownCommand: slash };
