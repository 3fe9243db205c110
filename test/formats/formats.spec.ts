import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterEach, describe, expect, vi } from "vitest";
import { version as current } from "../../package.json";
import { ITEM_FIELDS } from "../../src/inbox/files/format.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { storageIn, testOn } from "../harness/databases.ts";
import { query } from "../harness/postgres.ts";
import { flagging, PERSON } from "../harness/team.ts";
import { test } from "../harness/test.ts";
import { BAKERY, DATABASES, lookAtDatabase, lookAtFiles, mailboxIn, SAMPLES } from "./look.ts";

const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Goes back to the moment when the sample was written, and returns what its own version read from it then. */
function revisit(version, name) {
  const { at, seen } = JSON.parse(readFileSync(join(SAMPLES, version, `${name}.seen.json`), "utf8"));
  vi.useFakeTimers({ toFake: ["Date"], now: at });
  return seen;
}

afterEach(() => void vi.useRealTimers());

test("this version has its samples, and their items hold every key", () => {
  const { items } = revisit(current, "home").projects[0].inbox;
  expect(items.flatMap(Object.keys)).toEqual(expect.arrayContaining(Object.keys(ITEM_FIELDS)));
});

describe.for(readdirSync(SAMPLES))("what %s stored", (version) => {
  test("in its folder opens whole, and stays whole after a write", async ({ world }) => {
    const seen = revisit(version, "home");
    cpSync(join(SAMPLES, version, "home"), world.folder, { recursive: true });
    expect(asJson(await lookAtFiles(world.folder))).toMatchObject(seen);

    const { items, nextN } = seen.projects[0].inbox;
    await openLocalStore(world.folder).dispatch(BAKERY, flagging({ title: "New" }), PERSON);
    const store = openLocalStore(world.folder);
    for (const item of [...items, ...seen.history]) expect(await store.find(BAKERY, item.n)).toMatchObject(item);
    expect(await store.find(BAKERY, nextN)).toMatchObject({ title: "New" });
  });

  for (const { dialect, file, key } of DATABASES) {
    testOn(dialect)(`in ${file} opens whole, and takes more`, async ({ world }) => {
      const seen = revisit(version, file.split(".")[0]);
      if (key) world.env.AGENT_INBOX_ENCRYPTION_KEY = key;
      const storage = storageIn(world);
      const sample = readFileSync(join(SAMPLES, version, file));
      if (dialect === "postgres") await query(world.env.AGENT_INBOX_DATABASE_URL, `${sample}`);
      else {
        mkdirSync(dirname(storage.location), { recursive: true });
        writeFileSync(storage.location, gunzipSync(sample));
      }
      expect(asJson(await lookAtDatabase(world, storage))).toMatchObject(seen);

      const mail = await mailboxIn(world, storage);
      await mail("msg_send", { sender: "ann", recipient: "bob", subject: "New", body: "Rolls" });
      const { messages } = await mail("msg_read_inbox", { agent: "bob" });
      expect(messages.map(({ body }) => body)).toEqual(["Crème\0brûlée 🔥", "Rolls"]);
    });
  }
});
