// Times each row of one of the sweep's tables at both sizes, and checks that no row is missing.
import { excerpt } from "../../src/inbox/text.ts";
import { median, ms, repeat } from "../measure.ts";

/** Fails when the product has something that a table does not time. A row's name starts with what it times. */
export function requireRows(rows, names) {
  const isTimed = (name) => Object.keys(rows).some((row) => `${row} `.startsWith(`${name} `));
  const missing = names.filter((name) => !isTimed(name));
  if (names.length === 0) throw new Error("The sweep found nothing to compare its rows with.");
  if (missing.length > 0) throw new Error(`The sweep has no row for: ${missing.join(", ")}`);
}

/** A row's name without its remark in brackets. */
export const subjectOf = (name) => name.replace(/ ?\(.*/, "");

const timesOf = ([usual, large]) => `${ms(usual)}; ${ms(large)} (${(large / usual).toFixed(1)} ×)`;
const bytesOf = (counts) =>
  counts[0] ? `, ${counts.map((count) => count.toLocaleString("en")).join("; ")} bytes` : "";
const mediansOf = (pairs) => [0, 1].map((side) => median(pairs.map((pair) => pair[side])));

async function sample(run) {
  const start = performance.now();
  const { text = "", time = performance.now() - start } = (await run()) ?? {};
  return { time, bytes: Buffer.byteLength(text) };
}

/**
 * Makes the function that times a table, with the two datasets taking turns. For each run, `prepare` turns what the row
 * gives into the function that is timed. That throws unless the call succeeded. It may return the `text` that came back,
 * and a `time` of its own.
 */
export const createTimer =
  (report, wanted) =>
  async (title, datasets, rows, { rounds = 3, warmUps = 0, prepare = (_, run) => run } = {}) => {
    const results = [];
    for (const [name, row] of Object.entries(rows).filter(([name]) => wanted.test(`${title}: ${name}`))) {
      try {
        const once = async (dataset) => sample(await prepare(dataset, await row(dataset), name));
        const pairs = (await repeat(warmUps + rounds, () => repeat(2, (side) => once(datasets[side])))).slice(warmUps);
        const [times, bytes] = ["time", "bytes"].map((key) =>
          mediansOf(pairs.map((pair) => pair.map((of) => of[key]))),
        );
        report(`${title}: ${name}`, timesOf(times) + bytesOf(bytes));
        results.push({ name, times });
      } catch (error) {
        report(`${title}: ${name}`, excerpt(error.message, 600), "success", false);
        process.exitCode = 1;
      }
    }
    if (results.length < 2) return;
    const [slowest] = results.toSorted((a, b) => b.times[1] - a.times[1]);
    report(`**${title}: median of ${results.length}**`, timesOf(mediansOf(results.map(({ times }) => times))));
    report(`**${title}: slowest of ${results.length}**, ${slowest.name}`, timesOf(slowest.times));
  };
