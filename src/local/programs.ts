import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Finds every copy of a program on the PATH, in the PATH's order. */
export const onPath = (program: string): string[] =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["", ".exe", ".cmd"].map((ending) => join(folder, program + ending)))
    .filter(existsSync);
