import type { ClosedPrompt, Conversation } from "../conversations/conversation.ts";
import { type Item, KIND_LABELS } from "../item.ts";
import { projectName as nameOfProject } from "./names.ts";
import { promptLabelOf, type Wait } from "./waits.ts";

/** Case-insensitive search over items, waits and agents. */

/** Case-folds text, so that texts which differ only in letter case or Unicode form are equal, in any script. */
export function folded(text: string): string {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  const cased = text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return cased.replaceAll("ς", "σ").replaceAll("i\u0307", "i").normalize("NFC");
}

/** The query's words, case-folded. A match must contain all of them. */
export const wordsIn = (query: string): string[] => folded(query).match(/\S+/g) ?? [];

const texts = new WeakMap<object, string>();

/** All of an item's searchable text, case-folded and cached. */
export function searchTextOf(item: Item, projectName: string): string {
  const { n, kind, title, detail, options = [], command, link, envVar, source, branch, choice, note } = item;
  const parts = [`#${n}`, KIND_LABELS[kind], source, branch, title, detail, command, link, envVar];
  const text = texts.get(item) ?? folded([projectName, ...parts, ...options, choice, note].join("\n"));
  texts.set(item, text);
  return text;
}

/** The parts, and the names of the conversation, case-folded and cached for `subject`. */
function textAbout(subject: object, conversation: Conversation, parts: (string | undefined)[]): string {
  const { project, machine, branch, host, title } = conversation;
  const text =
    texts.get(subject) ?? folded([nameOfProject(project.path), machine, branch, host, title, ...parts].join("\n"));
  texts.set(subject, text);
  return text;
}

export function agentSearchTextOf(conversation: Conversation): string {
  const { id, state, failure, lastMessage, prompts } = conversation;
  return textAbout(conversation, conversation, [id, state, failure, lastMessage, ...prompts.map(({ title }) => title)]);
}

export function waitSearchTextOf({ conversation, prompt, label }: Wait): string {
  if (!prompt) return agentSearchTextOf(conversation);
  const { id, tool, title, text, reason, questions = [] } = prompt;
  const options = questions.flatMap((question) => question.options.map((option) => option.label));
  return textAbout(prompt, conversation, [id, label, tool, title, text, reason, ...options]);
}

export const closedPromptSearchTextOf = (conversation: Conversation, closed: ClosedPrompt): string =>
  textAbout(closed, conversation, [closed.id, promptLabelOf(closed.kind), closed.tool, closed.title, closed.result]);
