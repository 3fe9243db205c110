import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** The text of a file in the scratch home. */
export const read = (world, name) => fs.readFileSync(join(world.home, name), "utf8");

/** Writes a file in the scratch home, and returns its full path. */
export function write(world, name, text) {
  const file = join(world.home, name);
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}
