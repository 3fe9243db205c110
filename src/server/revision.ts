import { createHash } from "node:crypto";

/** Computes the revision numbers that the event stream and ETags carry. */

const known = new WeakMap<object, number>();

/**
 * Hashes a value's content to a number, which is therefore the same in every process and after a restart. Revisions can
 * be compared for equality only.
 */
export function revisionOf(value: object): number {
  const revision = known.get(value) ?? createHash("sha1").update(JSON.stringify(value)).digest().readUIntBE(0, 6);
  known.set(value, revision);
  return revision;
}
