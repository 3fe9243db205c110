import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Every copy of a program that the PATH leads to, in its order. */
export const onPath = (program: string): string[] =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["", ".exe", ".cmd"].map((ending) => join(folder, program + ending)))
    .filter(existsSync);
