import { parseEnv } from "node:util";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { definesVariable, withVariable } from "../../src/local/env-file.ts";

const set = (file, value = "new") => withVariable(Buffer.from(file), "KEY", value).toString();

test.for([
  ["", "KEY=new\n"],
  ["# mine\nA=1", "# mine\nA=1\nKEY=new\n"],
  ["A=1\r\nB=2\r\n", "A=1\r\nB=2\r\nKEY=new\n"],
  ["export KEY=old # why\r\nB=2", "export KEY=new # why\r\nB=2"],
  ["KEY= # fill me in\n", "KEY=new # fill me in\n"],
  ["# KEY=old\nKEY_2=x\n", "# KEY=old\nKEY_2=x\nKEY=new\n"],
  ['KEY="one\ntwo"\nB=2\n', "KEY=new\nB=2\n"],
  ['A="one\nKEY=inside"\n', 'A="one\nKEY=inside"\nKEY=new\n'],
  ["KEY=1\nKEY=2\n", "KEY=new\nKEY=new\n"],
  ["KEY=old#tail99\nB=2\n", "KEY=new\nB=2\n"],
  ["KEY='old'#tail99 # why\n", "KEY=new # why\n"],
  ["KEY = old\n", "KEY=new\n"],
  ["KEY: old\nB=2\n", "KEY=new\nB=2\n"],
  ["KEY='old\\'\nB='2'\n", "KEY=new\nB='2'\n"],
  ["export A=1\n# mine\n", "export A=1\n# mine\nexport KEY=new\n"],
  ["export A=1\nB=2\nC=3\n", "export A=1\nB=2\nC=3\nKEY=new\n"],
  ["A=1\nNAME=Bob's shop\n", "A=1\nKEY=new\nNAME=Bob's shop\n"],
  ["A=<your key>\nKEY=<your key>\n", "A=<your key>\nKEY=new\n"],
  ["\ufeffKEY=old\r\nB=2\r\n", "KEY=new\nB=2\r\n"],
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

test.for([
  ["A=1\nNAME=Bob's shop\nKEY=old\n", "where line 2 of the env file ends"],
  ['KEY="old\nB="2"\n', "where line 1 of the env file ends"],
  ["A=C:\\temp\\\nKEY=old\n", "where line 1 of the env file ends"],
  ["KEY=old\nA=1 KEY=2\n", "Line 2 of the env file also names KEY"],
])("a file that programs read differently is refused by its line: %j", ([file, cause]) => {
  expect(() => set(file)).toThrow(cause);
});

test("a value that only some readers see still needs a yes to be replaced", () => {
  const isSet = (file) => definesVariable(Buffer.from(file), "KEY");
  expect(["KEY=#abc", "KEY=", 'KEY=""', "KEY= # fill me in"].map(isSet)).toEqual([true, false, false, false]);
});
