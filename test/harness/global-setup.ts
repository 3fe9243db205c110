import { execFileSync } from "node:child_process";
import { LAUNCHER } from "./world.ts";

/** Makes the full bundle and the small one, so that no test pays for it. */
export function setup() {
  for (const args of [["--version"], ["list", "--help"]]) {
    execFileSync(process.execPath, [LAUNCHER, ...args], { stdio: ["ignore", "ignore", "inherit"] });
  }
}
