// Timing, percentiles and memory readings for the benchmarks.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createWorld } from "../test/harness/world.ts";

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values) => percentile(values, 0.5);

export const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The results of `count` runs, one after another. */
export async function repeat(count, work) {
  const results = [];
  for (let index = 0; index < count; index++) results.push(await work(index));
  return results;
}

export const residentMegabytes = (pid) => (Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) * 1024) / 1e6;

const TICK_MS = 10;

/** The processor time that a process has used so far. It needs /proc. */
export function processorMs({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
  return (Number(user) + Number(system)) * TICK_MS;
}

export async function inWorld(work) {
  const world = createWorld();
  try {
    return await work(world);
  } finally {
    await world.end();
  }
}
