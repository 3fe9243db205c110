/** Makes short random ids, and the short hash by which an answer names the text that the person was shown. */

/** Digits and letters that are not mistaken for each other when read aloud or retyped. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

const spelled = (bits: number): string =>
  Array.from({ length: 6 }, (_, index) => ALPHABET[(bits >>> (2 + 5 * index)) & 31]).join("");

/**
 * Twelve characters that differ for different texts. It guards against mix-ups, not forgery: whoever can change a record
 * can write any answer into it too. It is not SHA-256 because that is asynchronous, and missing on pages without HTTPS.
 */
export function shortHash(text: string): string {
  let [first, second] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code, 0x85ebca6b);
    first ^= first >>> 15;
    second = Math.imul(second ^ code, 0xc2b2ae35);
    second ^= second >>> 13;
  }
  return spelled(first) + spelled(second);
}

/** `prefix` and six random characters, short enough to type. */
export const randomId = (prefix: string): string =>
  prefix + spelled(crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);
