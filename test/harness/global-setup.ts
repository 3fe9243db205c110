import { execFileSync } from "node:child_process";
import { LAUNCHER } from "./world.ts";

/** Makes the command's three bundles, so that no test pays for it. */
export function setup() {
  for (const args of [["--version"], ["list", "--help"], ["hook"]]) {
    execFileSync(process.execPath, [LAUNCHER, ...args], { stdio: ["ignore", "ignore", "inherit"] });
  }
}
