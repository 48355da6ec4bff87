// What a release left in the flash must open, whole, in today's firmware.
//
// `released/0c7ba6d-saves.bin.gz` is the last 256 KB of the flash after that release's own UF2 file was played by keys in
// this emulator. Never write it again: give a later release a file of its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { choose } from "./emulator/games.js";
import { KEYS } from "./emulator/inputs.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico } from "./emulator/pico.js";
import { FLASH_BYTES, SAVES_AT } from "./emulator/rom.js";
import { savedIn } from "./emulator/saves.js";

const RELEASED = new Uint8Array(FLASH_BYTES).fill(0xff);
RELEASED.set(gunzipSync(readFileSync(new URL("released/0c7ba6d-saves.bin.gz", import.meta.url))), SAVES_AT);

const [RECORDS, UNDO, BACK] = ["\t", "u", "\x1b"];

/** The brightness was set to 90, so full light is level `e` in all of these. */
const SCREENS = [
  {
    name: "Snake's record of 1, with walls and a length of 4",
    game: "snake",
    keys: [RECORDS],
    rows: "00000000/0000e000/000ee000/0000e000/0000e000/0000e000/000eee00/00000000",
  },
  {
    name: "Snake's record of 2, once its settings are reset",
    game: "snake",
    keys: [KEYS.b, KEYS.up, KEYS.a, BACK, RECORDS],
    rows: "00000000/000ee000/00e00e00/00000e00/000ee000/00e00000/00eeee00/00000000",
  },
  {
    name: "Drop's record of 9",
    game: "drop",
    keys: [RECORDS],
    rows: "00000000/000ee000/00e00e00/00e00e00/000eee00/00000e00/000ee000/00000000",
  },
  {
    name: "Pac-Man's record of 2, once its maze is chosen again",
    game: "pacman",
    keys: [KEYS.b, KEYS.right, BACK, RECORDS],
    rows: "00000000/000ee000/00e00e00/00000e00/000ee000/00e00000/00eeee00/00000000",
  },
  {
    name: "Snake's walls",
    game: "snake",
    keys: [KEYS.a],
    rows: "22222222/20eeee02/2000e002/200ee002/20000e02/20e00e02/200ee002/22222222",
  },
  {
    name: "Snake's length of 4",
    game: "snake",
    keys: [KEYS.a],
    rows: "......../......../......../......../666e0000/......../......../........",
  },
  {
    name: "six moves of Connect-4 against the computer",
    game: "connect4",
    keys: [KEYS.a, KEYS.a],
    rows: "0000e000/22220222/00000002/00000002/00000002/00000002/0006e002/00ee6602",
  },
  {
    name: "that game's earlier moves, for undo",
    game: "connect4",
    keys: [KEYS.a, KEYS.a, UNDO],
    rows: "00e00000/22022222/00000002/00000002/00000002/00000002/00000002/00ee6602",
  },
  {
    name: "two moves of Pente between two people",
    game: "pente",
    keys: [KEYS.a, KEYS.a],
    rows: "00000000/00000000/00000000/00000200/0000e620/00000200/00000000/00000000",
  },
  {
    name: "three moves of Drop",
    game: "drop",
    keys: [KEYS.a, KEYS.a],
    rows: "00062000/00000000/00000000/00000000/00000000/00000000/00000000/00099000",
  },
];

/**
 * @param {Pico} pico
 * @param {string[]} keys
 */
function typeSlowly(pico, keys) {
  for (const key of keys) {
    pico.type(key);
    pico.run(150);
  }
}

for (const { name, game, keys, rows } of SCREENS) {
  test(`the released flash has ${name}`, () => {
    const pico = new Pico("pico", RELEASED);
    const matrix = new Matrix(pico);
    choose(pico.start(), game);
    typeSlowly(pico, keys);
    matrix.waitFor(rows.split("/"));
    assert.match(pico.said, /^dot64: arrows choose.*\r\n$/, "there is no warning");
  });
}

test("all that the released flash holds outlasts the next save", () => {
  const before = savedIn(RELEASED);
  assert.equal(before.map(([kind]) => kind).join(""), "rrrrsssssssuuu");
  const pico = new Pico("pico", RELEASED).start();
  // The last line of the menu has the console's settings, and the first of those is the brightness.
  typeSlowly(pico, [KEYS.up, KEYS.a, KEYS.left]);
  pico.run(600);
  const expected = before.map(([kind, game, key, value]) => [kind, game, key, key === "brightness" ? "85" : value]);
  assert.deepEqual(savedIn(pico.flash), expected);
});
