import { createHash } from "node:crypto";

const known = new WeakMap<object, number>();

/**
 * A number for a value's content, so every process gives the same one, before a restart and after, whoever wrote it.
 * Revisions are equal or not; they have no order.
 */
export function revisionOf(value: object): number {
  const revision = known.get(value) ?? createHash("sha1").update(JSON.stringify(value)).digest().readUIntBE(0, 6);
  known.set(value, revision);
  return revision;
}
