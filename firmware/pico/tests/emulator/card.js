// Starts the test card, the game in `programs/card`.
import { Matrix } from "./matrix.js";
import { Pico } from "./pico.js";

/** Each LED's level, in reading order. */
export const LEVELS = Array.from({ length: 64 }, (_, led) => (2 * (led >> 3) + (led % 8)) % 16);

/** @param {number[]} levels */
export const rows = (levels) =>
  [...Array(8).keys()].map((row) =>
    levels
      .slice(8 * row, 8 * row + 8)
      .map((level) => level.toString(16))
      .join(""),
  );

/** @param {Uint8Array} [flash] */
export function startCard(flash) {
  const pico = new Pico("card", flash);
  const matrix = new Matrix(pico);
  // The first start after a UF2 file may have to erase a sector for the board.
  pico.start(150).type(" ");
  matrix.waitFor(rows(LEVELS));
  // Wait until the countdown, which shows the card too, is over.
  pico.run(2000);
  return { pico, matrix };
}
