/** Checks of the shape of parsed JSON. The core can import no package, so it has no schema library. */
import { isRecord, isTooDeep } from "../arguments.ts";

export type Check = (value: unknown) => boolean;

export const isText: Check = (value) => typeof value === "string";
export const isFlag: Check = (value) => typeof value === "boolean";
export const isTime: Check = (value) => typeof value === "string" && !Number.isNaN(Date.parse(value));
export const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;

export const oneOf =
  (values: readonly unknown[]): Check =>
  (value) =>
    values.includes(value);

export const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every((each) => check(each));

/** Whether the key's value fails its check. A key with no check is kept, as long as it can be written back. */
export const isFaulty = (key: string, value: unknown, checks: Record<string, Check>): boolean =>
  Object.hasOwn(checks, key) ? !checks[key]?.(value) : isTooDeep(value);

export const faultyKey = (record: Record<string, unknown>, checks: Record<string, Check>): string | undefined =>
  Object.keys(record).find((key) => isFaulty(key, record[key], checks));

/** An object that has every key of `required`, and whose keys all pass their checks. */
export function recordOf(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const [keys, checks] = [Object.keys(required), { ...required, ...optional }];
  return (value) => isRecord(value) && keys.every((key) => key in value) && !faultyKey(value, checks);
}
