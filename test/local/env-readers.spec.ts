import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import fc from "fast-check";
import { expect } from "vitest";
import { withVariable } from "../../src/local/env-file.ts";
import { testWith } from "../harness/test.ts";

const SEED = 7;
const CASES = 400;

const pieces = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 5 }).map((chosen) => chosen.join(""));
const SIGNS = [..."a$#'\"`\\= \t{}()!~&;:*é🚀\u2028\u00a0\x01\x7f", "\\n", "$A", "$$", "${", " #"];
const value = fc.tuple(pieces(...SIGNS, "\n", "\nB=3", "\r", "\nKEY=4"), fc.nat(5)).map(([text, at]) => {
  const signs = [...text];
  return signs.toSpliced(at, 0, "s3cr3t").join("");
});

/** Lines as people write them, well or badly. None runs a program that exists when a shell sources it. */
const line = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(
        fc.constantFrom("", "", "", "export ", "  "),
        fc.constantFrom("A", "B", "KEY", "KEY_2"),
        fc.constantFrom("=", "=", "=", "=", " = ", ": "),
        fc.oneof(
          fc.constantFrom("", "old", "old#tail99", "'old'", '"old\nold"', "'old\nKEY=x'", '"old\\"old"', "old old"),
          pieces("old", ..."'\"`\\#( )|$", "${", "\n"),
        ),
        fc.constantFrom("", "", " # why", " # it's", " "),
      )
      .map((parts) => parts.join("")),
  },
  { weight: 2, arbitrary: fc.constantFrom("", " ", "# it's", "  # why", "# KEY=x", "zzz", "[zzz]", "export KEY") },
);
const file = fc
  .tuple(
    fc.constantFrom("", "", "", "\ufeff"),
    fc.array(line, { maxLength: 4 }),
    fc.constantFrom("\n", "\n", "\r\n"),
    fc.boolean(),
  )
  .map(([mark, lines, ending, isEnded]) => mark + lines.join(ending) + (isEnded ? ending : ""));

const tidyFile = fc.constantFrom("", "A=1\nB=2", "export A=1\r\nKEY='x' # why\r\nB='2'\r\n", 'KEY=old#tail99\nB="2"\n');

/** Every generated case that is not refused, with the file from before and from after on disk. */
function storedCases(world, untidyCases) {
  const sample = (files, numRuns) => fc.sample(fc.tuple(files, value), { seed: SEED, numRuns });
  const cases = [...sample(tidyFile, 200), ...sample(file, untidyCases)].flatMap(([text, secret], index) => {
    try {
      const result = withVariable(Buffer.from(text), "KEY", secret);
      const [before, after] = ["before", "after"].map((name) => join(world.root, `${index}.${name}`));
      writeFileSync(before, text);
      writeFileSync(after, result);
      return { text, secret, before, after };
    } catch (error) {
      expect({ name: error.name, message: error.message }).toEqual({
        name: "InboxError",
        message: expect.not.stringContaining("s3cr3t"),
      });
      return [];
    }
  });
  expect(cases.length).toBeGreaterThan(100 + untidyCases / 4);
  return cases;
}

const output = async (world, argv) => (await world.run(argv, { cwd: world.root })).stdout;

const readByNode = (node) => async (world, files) => {
  const script = `JSON.stringify(process.argv.slice(1).map((file) => util.parseEnv(fs.readFileSync(file, "utf8"))))`;
  return JSON.parse(await output(world, [node, "-p", script, ...files]));
};

/** A file that bash cannot parse to its end reads as null. */
async function readByBash(world, files) {
  const script = `for file; do (PATH=; eval "f() { $(<"$file")
    :; }" && { source "$file" </dev/null >/dev/null; printf '%s\\0' "\${KEY-}" ok; }); printf '\\0\\0\\0\\0\\1'; done`;
  const results = (await output(world, ["bash", "-c", script, "bash", ...files])).split("\0\0\0\0\x01").slice(0, -1);
  return results.map((result) => result.split("\0")).map(([KEY, ok]) => (ok ? { KEY } : null));
}

async function readByPython(world, files) {
  const script = "import dotenv, json, sys; print(json.dumps([dotenv.dotenv_values(file) for file in sys.argv[1:]]))";
  return JSON.parse(await output(world, ["/usr/bin/python3", "-c", script, ...files]));
}

/** Compose reads many files in one run, but names only the first that it rejects. That one reads as null. */
async function readByCompose(world, files) {
  mkdirSync(join(world.root, "app"), { recursive: true });
  const project = join(world.root, "app/compose.json");
  const rejected = new Set();
  for (;;) {
    const services = files.flatMap((file, index) =>
      rejected.has(file) ? [] : [[`s${index}`, { image: "x", env_file: file }]],
    );
    writeFileSync(project, JSON.stringify({ services: Object.fromEntries(services) }));
    const { code, stdout, stderr } = await world.run(["docker-compose", "-f", project, "config", "--format", "json"]);
    // Its output is a Compose file again, so it doubles each dollar sign.
    const read = code === 0 && JSON.parse(stdout.replaceAll("$$", "$")).services;
    if (read) return files.map((_, index) => (read[`s${index}`] ? { ...read[`s${index}`].environment } : null));
    const culprit = files.find((file) => stderr.includes(`${file}:`));
    if (!culprit) throw new Error(stderr);
    rejected.add(culprit);
  }
}

const READERS = [
  ["dotenv", [], async (_, files) => files.map((file) => parse(readFileSync(file)))],
  ["this Node", [], readByNode(process.execPath)],
  ["a newer Node", [process.env.PI_NODE ?? process.execPath], readByNode(process.env.PI_NODE ?? process.execPath)],
  ["bash", ["bash"], readByBash],
  ["python-dotenv", ["/usr/bin/python3"], readByPython],
  ["Docker Compose", ["docker-compose"], readByCompose],
];

for (const [name, programs, read] of READERS) {
  testWith(...programs)(`a value that is not refused reads back exactly in ${name}`, async ({ world, skip }) => {
    if (name === "python-dotenv") {
      skip((await world.run([...programs, "-c", "import dotenv"])).code !== 0, "python3-dotenv is not installed");
    }
    // Each file that Compose rejects costs a run of it.
    const cases = storedCases(world, name === "Docker Compose" ? CASES / 20 : CASES);
    const results = await read(
      world,
      cases.map(({ after }) => after),
    );
    // A reader may reject the result only if it rejected the file before.
    const rejected = cases.filter((_, index) => !results[index]);
    const before =
      rejected.length > 0
        ? await read(
            world,
            rejected.map((each) => each.before),
          )
        : [];
    expect(rejected.filter((_, index) => before[index]).map(({ text, secret }) => ({ text, secret }))).toEqual([]);
    expect(rejected.length).toBeLessThan(cases.length / 2);
    const misread = cases.flatMap(({ text, secret }, index) =>
      results[index] && results[index].KEY !== secret ? JSON.stringify([text, secret, results[index].KEY]) : [],
    );
    expect(misread).toEqual([]);
  });
}
