import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { InboxError } from "../inbox/error.ts";
import type { Installation } from "../local/installation.ts";
import type { AnyTables, Database, Engine, Schema, Storage } from "./database.ts";
import { type DatabaseSettings, locationOf, settingsFrom } from "./settings.ts";

/** Opens the database that the optional features share: a SQLite file, or PostgreSQL. */

/** Loads a driver from node_modules. The drivers are not bundled, because one of them is native. */
export const loadDriver = ({ root }: Pick<Installation, "root">, name: "libsql" | "pg") =>
  createRequire(join(root, "package.json"))(name);

/** Returns the storage. Importing and calling this is cheap, because everything else loads at the first `use`. */
export function openStorage(
  installation: Pick<Installation, "root">,
  settings: DatabaseSettings = settingsFrom(),
): Storage {
  const dialect = settings.url === undefined ? "sqlite" : "postgres";
  const location = locationOf(settings);
  const features = new Map<string, Promise<Database<AnyTables>>>();
  let opening: Promise<Engine> | undefined;
  let closing: Promise<void> | undefined;

  async function openEngine(): Promise<Engine> {
    return settings.url === undefined
      ? (await import("./sqlite.ts")).openSqlite(loadDriver(installation, "libsql"), settings.file)
      : (await import("./postgres.ts")).openPostgres(loadDriver(installation, "pg"), settings.url, location);
  }

  function opened(): Promise<Engine> {
    opening ??= openEngine().catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  async function openFeature(schema: Schema<AnyTables>): Promise<Database<AnyTables>> {
    const engine = await opened();
    const { migrate } = await import("./migrate.ts");
    const cipher = await migrate({ engine, dialect, location, key: settings.key }, schema);
    return { dialect, location, cipher, read: engine.read, write: engine.write, watch: engine.watch };
  }

  return {
    dialect,
    location,
    use(schema) {
      if (closing) return Promise.reject(new InboxError("unavailable", `${location} has been closed. Start again.`));
      let database = features.get(schema.feature);
      if (!database) {
        database = openFeature(schema as Schema<AnyTables>);
        features.set(schema.feature, database);
        // A failure is not remembered: the server may be back for the next request.
        database.catch(() => features.delete(schema.feature));
      }
      return database;
    },
    hasTable: async (name) =>
      !closing && (settings.file === undefined || existsSync(settings.file)) && (await opened()).hasTable(name),
    close() {
      closing ??= Promise.allSettled(features.values()).then(async () => (await opening)?.close());
      return closing;
    },
  };
}
