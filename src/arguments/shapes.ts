import * as z from "zod";
import { isTooDeep } from "../inbox/arguments.ts";

/** Zod schemas for common kinds of tool argument, with error messages that name the limit. */

export const text = (limit: number) => z.string().max(limit, `is longer than ${limit} characters`);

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

/** Limits a schema to values whose JSON fits in `limit` characters. */
export const sized = <Shape extends z.ZodType>(shape: Shape, limit: number): Shape =>
  shape
    .refine((value) => !isTooDeep(value), { error: "is nested too deeply", abort: true })
    .refine((value) => JSON.stringify(value).length <= limit, `is longer than ${limit} characters as JSON`);
