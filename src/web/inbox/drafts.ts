import { computed, effect, signal } from "@preact/signals";
import type { Item } from "../../inbox/item.ts";
import { refuseCredentials } from "../../inbox/rules/credentials.ts";
import { beforeDisconnecting, isPaired, me } from "../session.ts";

/**
 * Replies that have not been sent, by item. They outlive their rows and a lost connection. A paired browser also stores
 * them, since a phone closes a page as soon as its owner leaves to look something up.
 */
export const drafts = signal<Record<string, string>>({});

/** It goes by way of a string, so that a keystroke changes nothing that depends on it. */
const draftedList = computed(() => JSON.stringify(Object.keys(drafts.value).sort()));
export const draftedIds = computed(() => new Set<string>(JSON.parse(draftedList.value)));

/** Each has a key of its own, so that two tabs do not write over each other's. */
const PREFIX = "agent-inbox draft ";

/** What looks like a credential is not stored, and nor is anything once the storage is full. */
function store(id: string, text: string): void {
  localStorage.removeItem(PREFIX + id);
  try {
    refuseCredentials(text, "");
    if (text) localStorage.setItem(PREFIX + id, text);
  } catch {}
}

export function setDraft({ id }: Item, text: string): void {
  const { [id]: _, ...others } = drafts.peek();
  drafts.value = text ? { ...others, [id]: text } : others;
  if (isPaired()) store(id, text);
}

function stored(): [id: string, text: string][] {
  try {
    const all = Object.entries<string>(localStorage);
    return all.filter(([key]) => key.startsWith(PREFIX)).map(([key, text]) => [key.slice(PREFIX.length), text]);
  } catch {
    return [];
  }
}

async function forget(): Promise<void> {
  for (const [id] of stored()) store(id, "");
}

beforeDisconnecting.push(forget);

effect(() => {
  if (me.value === null) void forget();
  else if (isPaired()) drafts.value = { ...Object.fromEntries(stored()), ...drafts.peek() };
});
