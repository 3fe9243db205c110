import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/main.ts";
import { REPOSITORY } from "../harness/world.ts";

const read = (path) => readFileSync(join(REPOSITORY, path), "utf8");
const exists = (path) => existsSync(join(REPOSITORY, path));
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const filesIn = (folder, ending) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((name) => ending.test(name))
    .map((name) => join(folder, name));

const PAGES = ["README.md", "SECURITY.md", "CONTRIBUTING.md", ...filesIn("docs", /\.md$/)];
const SOURCE = ["src", "commands", "hooks", "desktop-pane", "pi-extension", "launcher"]
  .flatMap((folder) => filesIn(folder, /(?<!\.d)\.(?:tsx?|cjs)$/))
  .map(read)
  .join("\n");

const FENCED = /^```\w*\n(.*?)^```/gms;
const proseOf = (page) => read(page).replace(FENCED, "");
const spansOf = (page) => all(proseOf(page), /`([^`\n]+)`/g);
const codeOf = (page) => [
  ...spansOf(page),
  ...all(read(page), /^```sh\n(.*?)^```/gms).flatMap((block) => block.split("\n")),
];
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** What `faultsIn` finds on any page, each with its page's name. */
const faults = (faultsIn) => PAGES.flatMap((page) => faultsIn(page).map((fault) => `${page}: ${fault}`));

test("every link leads to a file, and to a heading in it", () => {
  const isDead = (page, link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return (
      !exists(target) ||
      (anchor &&
        !all(proseOf(target), /^#+ (.*)/gm)
          .map(anchorOf)
          .includes(anchor))
    );
  };
  expect(
    faults((page) => all(proseOf(page), /\]\((?!https?:)([^)]+)\)/g).filter((link) => isDead(page, link))),
  ).toEqual([]);
});

test("every source file that a page names is there", () => {
  const isPath = (span) => /^(?:src|test|bench|commands|hooks|launcher|docs)\/[\w./-]+$/.test(span);
  expect(faults((page) => spansOf(page).filter((span) => isPath(span) && !exists(span)))).toEqual([]);
});

const program = createProgram({ root: REPOSITORY, version: "0" });
const verbIn = (command, word) => command.commands.find((each) => each.name() === word);
const optionsOf = (command) => ["--help", ...command.options.map(({ long }) => long)];

function isCommand(line) {
  const words = line.split(" -- ")[0].trim().split(/\s+/);
  let command = program;
  while (command.commands.length > 0 && /^[a-z]+$/.test(words[0] ?? "")) {
    command = verbIn(command, words.shift());
    if (!command) return false;
  }
  const known = [...optionsOf(program), ...optionsOf(command)];
  return all(words.join(" "), /(--[a-z-]+)/g).every((option) => known.includes(option));
}

test("every agent-inbox command in the docs has that verb and those options", () => {
  const commandsIn = (code) => [
    ...all(code, /(?:^|[|(=&] ?|-- |=\S+ )agent-inbox ([^#|)<&]+)/g),
    // Tables leave out the program's name.
    ...(verbIn(program, code.split(" ")[0]) ? [code] : []),
  ];
  expect(PAGES.flatMap(codeOf).flatMap(commandsIn).length).toBeGreaterThan(100);
  expect(
    faults((page) =>
      codeOf(page)
        .flatMap(commandsIn)
        .filter((line) => !isCommand(line)),
    ),
  ).toEqual([]);
});

test("every option that the docs name by itself exists", () => {
  const everyOption = (command) => [...optionsOf(command), ...command.commands.flatMap(everyOption)];
  const ofOtherPrograms = [
    "--resume",
    "--no-daemon",
    "--header",
    "--env-file",
    "--enable-features",
    "--dangerously-load-development-channels",
  ];
  const known = [...everyOption(program), ...ofOtherPrograms];
  const namedIn = (page) => spansOf(page).flatMap((span) => all(span, /^(--[a-z-]+)/g));
  expect(faults((page) => namedIn(page).filter((option) => !known.includes(option)))).toEqual([]);
});

test("the commands page names every verb", () => {
  const named = spansOf("docs/commands.md").map((span) => span.split(" ")[0]);
  const verbs = program
    .createHelp()
    .visibleCommands(program)
    .map((verb) => verb.name());
  expect(verbs.filter((verb) => verb !== "help" && !named.includes(verb))).toEqual([]);
});

test("every variable that the source reads is on the settings page", () => {
  const variables = [
    ...all(SOURCE, /\benv\.(?:get\(")?([A-Z]\w+)/g),
    ...all(SOURCE, /"((?:AGENT_INBOX|MAILBOX)_[A-Z_]+)"/g),
    ...all(SOURCE, /\{([A-Z_, ]+)\} = process\.env/g).flatMap((names) => names.match(/\w+/g)),
    ...all(read("src/local/marker.ts"), /"([A-Z_]+)"/g),
  ];
  // The bundler replaces these two in its dependencies.
  const listed = [...spansOf("docs/settings.md"), "NODE_ENV", "DEV"];
  expect(variables).toContain("AGENT_INBOX_DIR");
  expect(variables.filter((name) => !listed.includes(name))).toEqual([]);
});

test("the docs name no variable of ours that the source lacks", () => {
  const namedIn = (page) => all(read(page), /\b((?:AGENT_INBOX|MAILBOX)_(?!TEST_)[A-Z_]+)/g);
  expect(faults((page) => namedIn(page).filter((name) => !new RegExp(`\\b${name}\\b`).test(SOURCE)))).toEqual([]);
});

test("the troubleshooting page quotes messages as the source has them", () => {
  const pieces = all(read("docs/troubleshooting.md"), /^\| (`.*?`) +\|/gm)
    .flatMap((cell) => all(cell, /`([^`]+)`/g))
    .flatMap((message) => message.split("…"));
  expect(pieces.length).toBeGreaterThan(50);
  expect(pieces.filter((piece) => !SOURCE.includes(piece.trim()))).toEqual([]);
});
