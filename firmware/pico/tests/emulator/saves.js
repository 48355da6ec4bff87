// Writes and reads saves in flash, in the format that the manual describes.
import { crc32 } from "node:zlib";
import { FLASH_BYTES, SAVES_AT } from "./rom.js";

/** @typedef {[kind: string, game: string, key: string, value: string]} Entry */

/**
 * Makes the contents of a flash that holds only these entries.
 * @param {Entry[]} entries
 */
export function flashWith(entries) {
  const text = (/** @type {string} */ words) => [
    Buffer.from(Uint16Array.of(Buffer.byteLength(words)).buffer),
    Buffer.from(words),
  ];
  const contents = Buffer.concat(entries.flatMap(([kind, ...texts]) => [Buffer.from(kind), ...texts.flatMap(text)]));
  const record = Buffer.concat([
    Buffer.from("d64s"),
    Buffer.from(Uint32Array.of(1, 0, contents.length).buffer),
    contents,
  ]);
  const flash = new Uint8Array(FLASH_BYTES).fill(0xff);
  flash.set(Buffer.concat([record, Buffer.from(Uint32Array.of(crc32(record)).buffer)]), SAVES_AT);
  return flash;
}

/**
 * Makes the entries for a game's settings, which are given as `name=value` words.
 * @param {string} game
 * @param {string} words
 * @returns {Entry[]}
 */
export function settings(game, words) {
  return [...words.matchAll(/(\S+)=(\S+)/g)].map(([, name = "", value = ""]) => ["s", game, name, value]);
}

/**
 * The entries of the latest copy that is intact.
 * @param {Uint8Array} flash
 */
export function savedIn(flash) {
  const copies = [];
  for (let at = SAVES_AT; at < FLASH_BYTES; at += 256) {
    const rest = Buffer.from(flash.buffer, at, FLASH_BYTES - at);
    const end = 16 + rest.readUInt32LE(12);
    if (
      rest.toString("latin1", 0, 4) === "d64s" &&
      end + 4 <= rest.length &&
      crc32(rest.subarray(0, end)) === rest.readUInt32LE(end)
    ) {
      copies.push(rest.subarray(0, end));
    }
  }
  const latest = copies.sort((one, other) => one.readUInt32LE(8) - other.readUInt32LE(8)).at(-1) ?? Buffer.of();
  /** @type {Entry[]} */
  const entries = [];
  for (let at = 16; at < latest.length;) {
    const text = () => latest.toString("utf8", at + 2, (at += 2 + latest.readUInt16LE(at)));
    entries.push([String.fromCharCode(latest.readUInt8(at++)), text(), text(), text()]);
  }
  return entries;
}
