import type * as z from "zod";
import { checkArguments } from "../inbox/agents/argument-check.ts";
import type { Arguments } from "../inbox/arguments.ts";

/**
 * Runs a model's call of a tool whose result is one JSON object. It refuses a call that holds leaked markup, and names
 * unknown arguments in the result's `argument_warning`. The warning is part of the object because some hosts show the
 * model only the structured result, and programs parse the text as JSON.
 */
export async function runChecked<Result extends object>(
  { shape }: z.ZodObject,
  args: Arguments,
  run: () => Promise<Result>,
): Promise<Result> {
  const argument_warning = checkArguments(args, Object.keys(shape));
  const result = await run();
  return argument_warning ? { ...result, argument_warning } : result;
}
