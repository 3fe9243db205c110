import { execFileSync } from "node:child_process";
import { LAUNCHER } from "./world.ts";

/** Bundles once, so that no test pays for it. */
export function setup() {
  execFileSync(process.execPath, [LAUNCHER, "--version"], { stdio: ["ignore", "ignore", "inherit"] });
}
