// The link's frames, written from their description in the manual and not from the Rust.
import { crc32 } from "node:zlib";

const [START, END, DATA, VERSION] = [0xfe, 0xff, 0x80, 2];
/** A frame packs its bits as Base64 does, with other bytes for the 64 values. */
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * @param {string} words
 * @param {Iterable<number>} [bytes]
 */
export function frame(words, bytes = [], version = VERSION) {
  const contents = Buffer.from([version, ...Buffer.from(`${words}\n`), ...bytes]);
  const digits = Buffer.concat([contents, Buffer.from(Uint32Array.of(crc32(contents)).buffer)]).toString("base64");
  return Buffer.from([START, ...[...digits.replaceAll("=", "")].map((digit) => DATA + DIGITS.indexOf(digit)), END]);
}

/**
 * Returns a function that takes a stream's bytes, and calls `take` for each frame.
 * @param {(words: string, bytes: Buffer) => void} take
 */
export function frameReader(take) {
  let digits = "";
  return (/** @type {Iterable<number>} */ stream) => {
    for (const byte of stream) {
      if (byte === END) {
        const contents = Buffer.from(digits, "base64").subarray(1, -4);
        const end = contents.indexOf("\n");
        take(contents.toString("utf8", 0, end), contents.subarray(end + 1));
      }
      digits = byte === START ? "" : digits + (DIGITS[byte - DATA] ?? "");
    }
  };
}
