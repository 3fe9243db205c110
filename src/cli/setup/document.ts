/** One thing of ours in a host's configuration. */
export interface Entry {
  /** The table or list that holds it. */
  within: string[];
  /** Its name in that table. An entry in a list has none. */
  key?: string;
  value: unknown;
  /** Recognises it as any version of agent-inbox, installed anywhere, would have written it. */
  isOurs(value: unknown): boolean;
}

/**
 * The empty tables and lists that a file had before ours went in, as they were typed, by their paths.
 * Without this, removal could not tell the person's own `"hooks": {}` from one that was made for us.
 */
export type Hollows = Record<string, string>;

/** Edits a file's text, and leaves every byte that is not ours alone. Throws with the cause if it cannot. */
export interface Format {
  parse(text: string): unknown;
  put(text: string, entry: Entry, hollows: Hollows): string;
  take(text: string, entry: Entry, hollows: Hollows): string;
}

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const valueAt = (data: unknown, path: string[]): unknown =>
  path.reduce((holder, key) => (isTable(holder) ? holder[key] : undefined), data);

/** What stands in the entry's place: under its key, or in its list. */
export function occupantsOf(data: unknown, { within, key, isOurs }: Entry): unknown[] {
  const holder = valueAt(data, within);
  if (key === undefined) return Array.isArray(holder) ? holder.filter(isOurs) : [];
  return isTable(holder) && holder[key] !== undefined ? [holder[key]] : [];
}

export const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const splice = (text: string, start: number, end: number, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);
