import type * as z from "zod";
import { type Arguments, booleanArgument, numberArgument, parsedOrSame, textArgument } from "../inbox/arguments.ts";
import { InboxError } from "../inbox/error.ts";
import { jsonSchemaOf, type Property } from "./json-schema.ts";

/** Validates a tool's arguments against a Zod schema, and throws a refusal that names the faulty one. */

/**
 * Converts what models really send to the declared type: `"3"`, `"true"`, `"High"`, JSON inside a string, one id for a
 * list, or `null` for absent.
 */
function coerced(args: Arguments, key: string, { type, enum: words }: Property): unknown {
  const value = args[key];
  if (value === undefined || value === null || value === "") return undefined;
  if (type === "string") return words ? textArgument(args, key)?.trim().toLowerCase() : textArgument(args, key);
  if (type === "boolean") return booleanArgument(args, key);
  if (type === "object") return parsedOrSame(value);
  if (type === "array") return [parsedOrSame(value)].flat();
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
  const problem = message.replace(/^Invalid input: expected (\w+).*/, "must be of type $1");
  const argument = path.join(".");
  const complaint = `${isMissing ? "is missing. Give it" : `${problem}. Correct it`} and try again.`;
  throw new InboxError("invalid", `${argument} ${complaint}`, { details: { argument, complaint } });
}
