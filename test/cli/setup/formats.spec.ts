import fc from "fast-check";
import { expect, test } from "vitest";
import { JSON_FORMAT } from "../../../src/cli/setup/json.ts";
import { TOML_FORMAT } from "../../../src/cli/setup/toml.ts";

const RUNS = { seed: 3, numRuns: 400 };
const value = { command: "C:\\it's here\\node", args: ["mcp"], env: { A: "b" } };
const server = { within: ["servers"], key: "agent-inbox", value, isOurs: () => true };
const hook = { within: ["hooks", "Stop"], value: "ours", isOurs: (each) => each === "ours" };

const gap = fc.constantFrom("", " ", "\n", "\n\n\t", "\r\n  ", " // a, b }\n  ", "/* ] */");
const padded = (member) => fc.tuple(gap, member, gap).map((parts) => parts.join(""));
const holder = ([open, close], ...members) =>
  fc
    .tuple(fc.tuple(...members.map((member) => fc.option(padded(member), { freq: 3 }))), fc.boolean(), gap)
    .map(([all, isTrailing, end]) => {
      const present = all.filter((member) => member !== null);
      return open + present.join(",") + (isTrailing && present.length > 0 ? "," : "") + end + close;
    });
const named = (name, content) => content.map((text) => `"${name}": ${text}`);
const theirs = fc.constant('"theirs": "}"');
const json = padded(
  holder(
    "{}",
    named("servers", holder("{}", theirs)),
    named("hooks", holder("{}", named("Stop", holder("[]", fc.constant("1"), fc.constant("{}"))), theirs)),
    theirs,
  ),
);

const toml = fc
  .tuple(
    fc.subarray(["# Mine", 'model = "m" # why', "", "[servers.docs]", 'args = [\n  "a",\n]', "", "[tui]", "# End"], {
      minLength: 1,
    }),
    fc.constantFrom("\n", "\r\n"),
    fc.nat(2),
  )
  .map(([lines, end, ends]) => lines.join("\n").replaceAll("\n", end) + end.repeat(ends))
  .filter((text) => text !== "");

test("however a JSON file is laid out, ours goes in, and comes out leaving every byte as it was", () => {
  fc.assert(
    fc.property(json, (text) => {
      const emptyTables = {};
      const added = [server, hook].reduce((sum, entry) => JSON_FORMAT.add(sum, entry, emptyTables), text);
      const data = JSON_FORMAT.parse(added);
      expect([data.servers["agent-inbox"], data.hooks.Stop.at(-1)]).toEqual([value, "ours"]);
      expect([hook, server].reduce((sum, entry) => JSON_FORMAT.remove(sum, entry, emptyTables), added)).toBe(text);
    }),
    RUNS,
  );
});

test("however a TOML file is laid out, ours goes in, and comes out leaving every byte as it was", () => {
  fc.assert(
    fc.property(toml, (text) => {
      const added = TOML_FORMAT.add(text, server, {});
      expect(TOML_FORMAT.parse(added).servers["agent-inbox"]).toEqual(value);
      expect(TOML_FORMAT.remove(added, server, {})).toBe(text);
    }),
    RUNS,
  );
});

test("ours comes out from between others without taking a neighbour or a comment with it", () => {
  const text = '{"servers": {"a": 1, // about a\n "agent-inbox": {}, "b": 2}}';
  expect(JSON_FORMAT.remove(text, server, {})).toBe('{"servers": {"a": 1, // about a\n  "b": 2}}');
});

test("whatever list of arguments an entry has, an update gives it the new one and keeps each comment", () => {
  const words = fc.array(fc.constantFrom("a", "#b", "c\\d", '"//"'), { maxLength: 3 });
  fc.assert(
    fc.property(words, words, words, (old, fresh, shared) => {
      const wanted = { command: "new", args: [...fresh, "mcp", ...shared], env: { A: "b", C: "d" } };
      const members = [...old, "mcp", ...shared].map((word) => JSON.stringify(word));
      const list = (mark) => `[ ${mark} note\n${members.map((member) => `${member}, ${mark} note\n`).join("")}]`;
      const toml = `[servers.agent-inbox] # note\ncommand = 'old' # note\nargs = ${list("#")}\n`;
      for (const [format, text] of [
        [JSON_FORMAT, `{"servers": {"agent-inbox": { // note\n"command": "old", "args": ${list("//")}}}}`],
        [TOML_FORMAT, toml],
        [TOML_FORMAT, `${toml}env = { A = "b" } # note`],
        [TOML_FORMAT, `${toml}env.A = """b"""\n`],
        [TOML_FORMAT, `${toml}\n[servers."agent-inbox".env] # note\nA = "b"\n`.replaceAll("\n", "\r\n")],
      ]) {
        const updated = format.update(text, { ...server, value: wanted });
        expect(format.parse(updated).servers["agent-inbox"]).toEqual(wanted);
        expect(updated.match(/note/g)).toEqual(text.match(/note/g));
      }
    }),
    { ...RUNS, numRuns: 100 },
  );
});
