/** Returns a random id. `crypto.randomUUID` is missing without HTTPS, as on a private network. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
