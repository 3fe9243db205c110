import { parseEnv } from "node:util";
import { parse } from "dotenv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withVariable } from "../../src/local/env-file.ts";

const set = (file, value = "new") => withVariable(Buffer.from(file), "KEY", value).toString();

test.for([
  ["", "KEY=new\n"],
  ["# mine\nA=1", "# mine\nA=1\nKEY=new\n"],
  ["A=1\r\nB=2\r\n", "A=1\r\nB=2\r\nKEY=new\r\n"],
  ["export KEY=old # why\r\nB=2", "export KEY=new # why\r\nB=2"],
  ["KEY= # fill me in\n", "KEY=new # fill me in\n"],
  ["# KEY=old\nKEY_2=x\n", "# KEY=old\nKEY_2=x\nKEY=new\n"],
  ['KEY="one\ntwo"\nB=2\n', "KEY=new\nB=2\n"],
  ['A="one\nKEY=inside"\n', 'A="one\nKEY=inside"\nKEY=new\n'],
  ["KEY=1\nKEY=2\n", "KEY=new\nKEY=new\n"],
  ["\ufeffA=1\n", "\ufeffA=1\nKEY=new\n"],
])("only the variable changes in %j", ([before, after]) => {
  expect(set(before)).toBe(after);
});

test.for(["A=1\n  \n", "A=1\r\n\t\r\n", "A=1\n  # why\n", "A=1\n  \nKEY=old\nB=2\n", "A=1\n \nexport KEY=old\n \n"])(
  "a line of spaces or an indented comment is no obstacle in %j",
  (before) => {
    const after = set(before);
    for (const read of [parse, parseEnv]) expect(read(after)).toMatchObject({ A: "1", KEY: "new" });
    const others = (text) => text.replace(/^.*KEY=.*\r?\n/gm, "");
    expect(others(after)).toBe(others(before));
    expect(after).not.toContain("old");
  },
);

test("lines in another encoding keep their bytes", () => {
  const file = Buffer.from("NAME=caf\xe9\n", "latin1");
  expect(withVariable(file, "KEY", "x").subarray(0, file.length)).toEqual(file);
});

test("a file saved as UTF-16 is refused", () => {
  expect(() => withVariable(Buffer.from("A=1\n", "utf16le"), "KEY", "x")).toThrow("not saved as UTF-8");
});

test("any value reads back exactly in Node and dotenv, or is refused without being repeated", () => {
  const piece = fc.constantFrom(..."a$#'\"`\\= \t\né🚀", "\\n", "\nB=3", "\r");
  let stored = 0;
  fc.assert(
    fc.property(
      fc.array(piece, { minLength: 1, maxLength: 6 }),
      fc.constantFrom("A=1\nB=2", "A=1\r\nKEY='x'\r\nB=2\r\n"),
      (pieces, file) => {
        const value = `s3cr3t${pieces.join("")}`;
        let result;
        try {
          result = set(file, value);
        } catch (error) {
          return error.name === "InboxError" && !error.message.includes("s3cr3t");
        }
        stored++;
        for (const read of [parse, parseEnv]) expect({ ...read(result) }).toEqual({ A: "1", B: "2", KEY: value });
        return true;
      },
    ),
    { seed: 7, numRuns: 1000 },
  );
  expect(stored).toBeGreaterThan(600);
});
