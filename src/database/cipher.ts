import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from "node:crypto";
import { InboxError } from "../inbox/error.ts";

/** Encrypts and decrypts column values, for encryption at rest. */

/** Turns text into what a column holds, and back. Any string survives, with a key or without. */
export interface Cipher {
  hasKey: boolean;
  seal(text: string): string;
  open(stored: string): string;
}

/** The prefix of every stored value that is not plain text. */
export const MARK = "\u0001";
export const ENCRYPTED = `${MARK}e`;
/** The prefix of a value stored as JSON, for text that a column cannot hold as it is. */
const QUOTED = `${MARK}q`;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The name of the constraint that rejects plain text in an encrypted column. It appears in the database's error. */
export const PLAIN_TEXT_REFUSED = "must_be_encrypted";

export const wrongKey = (hasKey: boolean): InboxError =>
  new InboxError(
    "forbidden",
    `The database is encrypted, and ${hasKey ? "this is the wrong key" : "no key is set"}. Set MAILBOX_ENCRYPTION_KEY to the key that it was written with.`,
  );

const quote = (text: string): string =>
  text.startsWith(MARK) || /[\0\p{Cs}]/u.test(text) ? QUOTED + JSON.stringify(text) : text;

function unquote(stored: string): string {
  if (stored.startsWith(ENCRYPTED)) throw wrongKey(false);
  return stored.startsWith(QUOTED) ? JSON.parse(stored.slice(QUOTED.length)) : stored;
}

export const NO_CIPHER: Cipher = { hasKey: false, seal: quote, open: unquote };

/**
 * Creates a cipher that uses AES-256-GCM, with a fresh nonce for each value. The key is derived from the passphrase by
 * scrypt.
 */
export function createCipher(passphrase: string, salt: string): Cipher {
  const key = scryptSync(passphrase.normalize(), salt, 32);
  return {
    hasKey: true,
    seal(text) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce);
      const parts = [nonce, cipher.update(quote(text), "utf8"), cipher.final(), cipher.getAuthTag()];
      return ENCRYPTED + Buffer.concat(parts).toString("base64");
    },
    open(stored) {
      if (!stored.startsWith(ENCRYPTED)) return unquote(stored);
      const bytes = Buffer.from(stored.slice(ENCRYPTED.length), "base64");
      try {
        const nonce = bytes.subarray(0, NONCE_BYTES);
        const decipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        const parts = [decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()];
        return unquote(Buffer.concat(parts).toString());
      } catch {
        throw wrongKey(true);
      }
    },
  };
}
