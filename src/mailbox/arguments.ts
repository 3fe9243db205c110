import * as z from "zod";
import { type Arguments, booleanArgument, numberArgument, textArgument } from "../inbox/arguments.ts";
import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { isReserved } from "./names.ts";

export const text = (limit: number) => z.string().max(limit, `is longer than ${limit} characters`);

/** `User` is the person too, so that no agent can pass for them. */
export const name = z
  .string()
  .trim()
  .regex(/^[\w.-]{1,256}$/, `must be 1 to ${MAILBOX_LIMITS.name} letters, digits, dots, dashes or underscores`)
  .overwrite((given) => (isReserved(given.toLowerCase()) ? given.toLowerCase() : given));

export const whole = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int(error).min(least, error).max(most, error);
};

export const seconds = (most: number) => {
  const error = `must be more than 0 and at most ${most}`;
  return z.number(error).positive(error).max(most, error);
};

export const oneOf = <const Word extends string>(...words: Word[]) =>
  z.enum(words, `must be one of ${words.join(", ")}`);

/** Whatever JSON fits in `limit` characters. */
export const sized = <Shape extends z.ZodType>(shape: Shape, limit: number): Shape =>
  shape.refine((value) => JSON.stringify(value).length <= limit, `is longer than ${limit} characters as JSON`);

interface Property {
  type?: string;
  enum?: string[];
  items?: Property;
  properties?: Record<string, Property>;
  required?: string[];
}

/** Every byte of a definition goes to the model with every prompt. Limits are told by the refusals. */
function lean({ type, enum: words, items, properties = {}, required }: Property): Property {
  const entries = Object.entries(properties).map(([key, property]) => [key, lean(property)]);
  return {
    type,
    enum: words,
    items: items && lean(items),
    properties: entries.length > 0 ? Object.fromEntries(entries) : undefined,
    required,
  };
}

const described = new WeakMap<z.ZodObject, Property>();

export function jsonSchemaOf(shape: z.ZodObject): Property {
  let schema = described.get(shape);
  if (!schema) {
    schema = lean(z.toJSONSchema(shape, { io: "input" }) as Property);
    schema.properties ??= {};
    described.set(shape, schema);
  }
  return schema;
}

function fromJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** As models really send it: `"3"`, `"true"`, `"High"`, JSON inside a string, one id for a list, `null` for absent. */
function coerced(args: Arguments, key: string, { type, enum: words }: Property): unknown {
  const value = args[key];
  if (value === undefined || value === null || value === "") return undefined;
  if (type === "string") return words ? textArgument(args, key)?.trim().toLowerCase() : textArgument(args, key);
  if (type === "boolean") return booleanArgument(args, key);
  if (type === "object") return fromJson(value);
  if (type === "array") return [fromJson(value)].flat();
  return typeof value === "number" ? value : numberArgument(args, key);
}

export function parse<Shape extends z.ZodObject>(shape: Shape, args: Arguments): z.output<Shape> {
  const given: Arguments = {};
  const { properties = {} } = jsonSchemaOf(shape);
  for (const key in properties) given[key] = coerced(args, key, properties[key] as Property);
  const { data, error } = shape.safeParse(given);
  if (!error) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const isMissing = given[path[0] as string] === undefined;
  const fault = message.replace(/^Invalid input: expected (\w+).*/, "must be of type $1");
  throw new InboxError(
    "invalid",
    `${path.join(".")} ${isMissing ? "is missing. Give it" : `${fault}. Correct it`} and try again.`,
  );
}

/** The name that `--agent` or `AGENT_INBOX_AGENT` binds a visitor to. */
export function boundName(setting: string | undefined): string | undefined {
  if (!setting?.trim()) return undefined;
  const { data } = name.safeParse(setting);
  if (data && !isReserved(data)) return data;
  throw new InboxError(
    "invalid",
    `No agent can be called "${excerpt(setting, 60)}". Use letters, digits, dots, dashes or underscores, and neither user nor inbox.`,
  );
}
