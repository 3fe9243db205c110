import { describe } from "vitest";
import { settingsFrom } from "../../src/database/settings.ts";
import { openStorage } from "../../src/database/storage.ts";
import { freshDatabase, hasPostgres } from "./postgres.ts";
import { test } from "./test.ts";
import { REPOSITORY } from "./world.ts";

/** The world's database, as a process of its own would open it. */
export function storageIn(world, env = {}) {
  const settings = settingsFrom({ AGENT_INBOX_DIR: world.folder, ...world.env, ...env });
  const storage = openStorage({ root: REPOSITORY }, settings);
  world.onEnd(storage.close);
  return storage;
}

/** A `test` whose `world` has an empty database of that kind, for every program that it runs and for `storageIn`. */
export const testOn = (dialect) =>
  test.extend({
    async world({ world, skip }, use) {
      if (dialect === "postgres") {
        skip(!hasPostgres(), "postgresql is not installed");
        world.env.AGENT_INBOX_DATABASE_URL = await freshDatabase(world);
      }
      await use(world);
    },
  });

/** Declares the same tests for SQLite and for PostgreSQL: `onBothDatabases((test, dialect) => { … })`. */
export function onBothDatabases(declare) {
  for (const dialect of ["sqlite", "postgres"]) describe(`on ${dialect}`, () => declare(testOn(dialect), dialect));
}
