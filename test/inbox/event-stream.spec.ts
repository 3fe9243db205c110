import fc from "fast-check";
import { expect, test } from "vitest";
import { createEventParser } from "../../src/inbox/remote/event-stream.ts";

test("a stream gives the same events wherever the network cuts it", () => {
  const text = ":\n\nevent: inbox\ndata: a\u2028b\n\nid: 1\r\ndata:one\r\ndata: two\r\n\r\nevent: cut\ndata: off\n";
  fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const pieces = [0, ...cuts].sort((a, b) => a - b).map((start, index, all) => text.slice(start, all[index + 1]));
      expect(pieces.flatMap(createEventParser())).toEqual([
        { name: "inbox", data: "a\u2028b" },
        { name: "message", data: "one\ntwo" },
      ]);
    }),
    { seed: 1 },
  );
});
