const { crc32 } = require("node:zlib");

/** The code with its own checksum as a last line, which is how a bundle's files are written. */
const sealed = (/** @type {string} */ code) => `${code}\n//${crc32(code)}`;

const isIntact = (/** @type {string} */ text) => text === sealed(text.slice(0, text.lastIndexOf("\n")));

module.exports = { isIntact, sealed };
