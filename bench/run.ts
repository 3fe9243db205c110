// npm run bench [-- suite… --option value…]: runs every bench/*.bench.ts, or the suites named, and prints Markdown.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { setup } from "../test/harness/global-setup.ts";

const args = process.argv.slice(2);
const firstOption = args.findIndex((arg) => arg.startsWith("--"));
const wanted = firstOption < 0 ? args : args.slice(0, firstOption);
const option = (name) => (args.includes(`--${name}`) ? args[args.indexOf(`--${name}`) + 1] : undefined);

const suites = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const unknown = wanted.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite ${unknown}. There are: ${suites.join(", ")}.`);
  process.exit(1);
}

setup();
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);

/** One figure. `isMet` says whether it reaches `goal`; a figure that is only reported has neither. */
function report(what, measured, goal = "", isMet = undefined) {
  console.log(`| ${what} | ${measured} | ${goal}${isMet === false ? " (missed)" : ""} |`);
}

for (const name of wanted.length > 0 ? wanted : suites) {
  console.log(`\n## ${name}\n\n| What | Measured | Goal |\n|---|---|---|`);
  await (await import(`./${name}.bench.ts`)).default({ report, option });
}
