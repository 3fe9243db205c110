/** Reads a tool call's arguments leniently, and refuses those that have no clear meaning. */
import { InboxError } from "./error.ts";
import { excerpt } from "./text.ts";

/** Tool arguments as models really send them: `"true"`, `"#3"`, an array inside a string, `null` for absent. */
export type Arguments = Record<string, unknown>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether a value is nested too deeply to store. JSON parses at any depth, but writing it overflows the stack. */
export const isTooDeep = (value: unknown, levels = 32): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1)));

const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === "string" && value.trim() === "");

function refuseValue(name: string, expected: string, value: unknown): never {
  const given = isTooDeep(value) ? "a deeply nested value" : excerpt(JSON.stringify(value), 40);
  throw new InboxError("invalid", `${name} must be ${expected}, not ${given}.`);
}

export function asText(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : refuseValue(name, "text", value);
}

export const textArgument = (args: Arguments, name: string): string | undefined =>
  isAbsent(args[name]) ? undefined : asText(name, args[name]);

/** Reads a key of `meanings`, in any letter case, and returns its value. `expected` lists the keys for the error. */
export function wordArgument<T>(args: Arguments, name: string, meanings: Record<string, T>, expected: string) {
  const word = textArgument(args, name)?.trim().toLowerCase();
  if (word === undefined) return undefined;
  return Object.hasOwn(meanings, word) ? meanings[word] : refuseValue(name, expected, args[name]);
}

const BOOLEAN_WORDS = { true: true, yes: true, 1: true, false: false, no: false, 0: false };

export const booleanArgument = (args: Arguments, name: string): boolean | undefined =>
  wordArgument(args, name, BOOLEAN_WORDS, "true or false");

export function numberArgument(args: Arguments, name: string): number | undefined {
  const digits = textArgument(args, name)?.trim().replace(/^#/, "");
  if (digits === undefined) return undefined;
  return /^\d{1,15}(?:\.\d+)?$/.test(digits) ? Number(digits) : refuseValue(name, "a number, like 3", args[name]);
}

export function listArgument(args: Arguments, name: string): unknown[] | undefined {
  if (isAbsent(args[name])) return undefined;
  const list = parsedOrSame(args[name]);
  if (!Array.isArray(list)) return refuseValue(name, 'an array of strings, like ["Yes", "No"]', args[name]);
  return list;
}

/** Parses a string that holds JSON, which is how models often send a list or an object. Returns anything else as it is. */
export function parsedOrSame(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    // The text is not JSON.
    return value;
  }
}
