import { randomUUID } from "node:crypto";
import { type Kysely, sql as raw } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { type Cipher, createCipher, ENCRYPTED, NO_CIPHER, PLAIN_TEXT_REFUSED, wrongKey } from "./cipher.ts";
import type { AnyTables, Dialect, Engine, Schema } from "./database.ts";

/** Runs a feature's migrations, and encrypts its columns when a key is first set. */

const FEATURES = "agent_inbox_features";
const BATCH = 500;

interface FeatureState {
  version: number;
  /** Both are set once the feature is encrypted. The proof is a value that only the right key opens. */
  salt: string | null;
  proof: string | null;
}

const UNUSED: FeatureState = { version: 0, salt: null, proof: null };

interface Target {
  engine: Engine;
  dialect: Dialect;
  location: string;
  key: string | undefined;
}

/** Brings one feature's tables up to date, and returns its cipher. Any number of processes may do so at once. */
export async function migrate({ engine, dialect, location, key }: Target, schema: Schema<AnyTables>): Promise<Cipher> {
  const { feature, migrations, sealed } = schema;
  const passphrase = sealed && key;

  async function readState(sql: Kysely<AnyTables>): Promise<FeatureState> {
    const row = await sql.selectFrom(FEATURES).selectAll().where("feature", "=", feature).executeTakeFirst();
    const state = (row as FeatureState | undefined) ?? UNUSED;
    if (state.version <= migrations.length) return state;
    throw new InboxError("newer", `A newer agent-inbox has written the ${feature} in ${location}. Update this one.`);
  }

  function cipherOf({ salt, proof }: FeatureState): Cipher {
    if (salt === null || proof === null) return NO_CIPHER;
    if (!passphrase) throw wrongKey(false);
    const cipher = createCipher(passphrase, salt);
    cipher.open(proof);
    return cipher;
  }

  const needsKey = ({ salt }: FeatureState) => Boolean(passphrase) && salt === null;
  const seen = (await engine.hasTable(FEATURES)) ? await readState(engine.read) : UNUSED;
  if (seen.version === migrations.length && !needsKey(seen)) return cipherOf(seen);

  const { state, hadPlainText } = await engine.write([FEATURES], async ({ sql }) => {
    await raw`create table if not exists ${raw.id(FEATURES)}
      (feature text primary key, version integer not null, salt text, proof text)`.execute(sql);
    const before = await readState(sql);
    const state = { ...before, version: migrations.length };
    for (const migration of migrations.slice(before.version)) await migration(sql, dialect);
    if (passphrase && needsKey(before)) {
      state.salt = randomUUID();
      const cipher = createCipher(passphrase, state.salt);
      state.proof = cipher.seal(feature);
      await schema.onFirstKey?.(sql, dialect);
      for (const [table, columns = []] of Object.entries(sealed)) {
        for (const column of columns) {
          await encrypt({ sql, dialect, cipher }, table, column);
          await refusePlainText(sql, dialect, table, column);
        }
      }
    }
    await sql
      .insertInto(FEATURES)
      .values({ ...state, feature })
      .onConflict((conflict) => conflict.column("feature").doUpdateSet(state))
      .execute();
    return { state, hadPlainText: needsKey(before) && before.version > 0 };
  });
  if (hadPlainText) await engine.scrub(Object.keys(sealed ?? {}));
  return cipherOf(state);
}

/** Encrypts a column's existing values. Rows are found by their rowid or ctid, which every table has. */
async function encrypt(
  { sql, dialect, cipher }: { sql: Kysely<AnyTables>; dialect: Dialect; cipher: Cipher },
  table: string,
  column: string,
): Promise<void> {
  const address = dialect === "sqlite" ? "rowid" : "ctid";
  if (dialect === "postgres") await raw`lock table ${raw.id(table)}`.execute(sql);
  const filled = sql.selectFrom(table).select(`${address} as address`).where(column, "is not", null);
  const addresses = (await filled.execute()).map((row) => row.address);
  for (let start = 0; start < addresses.length; start += BATCH) {
    const batch = filled.select(`${column} as text`).where(address, "in", addresses.slice(start, start + BATCH));
    for (const row of await batch.execute()) {
      const value = cipher.seal(NO_CIPHER.open(row.text));
      await sql.updateTable(table).set(column, value).where(address, "=", row.address).execute();
    }
  }
}

/**
 * Makes the database reject plain text in a column. A process that opened it before it had a key would go on writing
 * some.
 */
async function refusePlainText(sql: Kysely<AnyTables>, dialect: Dialect, table: string, column: string): Promise<void> {
  const name = `${PLAIN_TEXT_REFUSED}_${column}`;
  const isSealed = (value: string) => raw`substr(${raw.ref(value)}, 1, 2) = ${raw.lit(ENCRYPTED)}`;
  if (dialect === "postgres") return sql.schema.alterTable(table).addCheckConstraint(name, isSealed(column)).execute();
  for (const [suffix, event] of Object.entries({ insert: raw`insert`, update: raw`update of ${raw.id(column)}` })) {
    await raw`create trigger ${raw.id(`${table}_${name}_${suffix}`)} before ${event} on ${raw.id(table)}
      when not ${isSealed(`new.${column}`)} begin select raise(abort, ${raw.lit(name)}); end`.execute(sql);
  }
}
