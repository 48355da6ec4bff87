// The example Sokoban keeps its memory, its level and its unfinished game when the power is cut.
import assert from "node:assert/strict";
import { test } from "node:test";
import { INPUTS } from "./emulator/inputs.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico } from "./emulator/pico.js";
import { savedIn } from "./emulator/saves.js";

const FIRST_LEVEL = "00000000/00000000/22222220/2f0a0620/22222220/00000000/00000000/00000000";
const SECOND_LEVEL = "00000000/02222220/02000020/020a0020/02f20620/02222220/00000000/00000000";
const AFTER_TWO_MOVES = "00000000/02222220/02000020/020fa020/02020620/02222220/00000000/00000000";
/** The end of the words "Win 2", as they scroll by. */
const SECOND_WIN = "00000000/000000ff/00000f00/f0000000/f00000ff/f0000f00/f0000fff/00000000";

/**
 * Switches a Pico on, presses these buttons, and waits for a picture.
 * @param {Uint8Array | undefined} flash
 * @param {import("./emulator/inputs.js").Button[]} buttons
 * @param {string} rows
 */
function switchOn(flash, buttons, rows) {
  const pico = new Pico("sokoban", flash);
  const matrix = new Matrix(pico);
  const press = INPUTS.buttons(pico);
  pico.start();
  buttons.forEach(press);
  matrix.waitFor(rows.split("/"));
  return { pico, matrix, press };
}

/**
 * Presses these buttons, cuts the power a little later, and returns the flash.
 * @param {ReturnType<typeof switchOn>} console
 * @param {import("./emulator/inputs.js").Button[]} buttons
 */
function playAndUnplug({ pico, press }, buttons) {
  buttons.forEach(press);
  pico.run(700);
  return pico.flash;
}

test("Sokoban's progress survives power cuts, and other firmware in between", () => {
  const afterWin = playAndUnplug(switchOn(undefined, ["a"], FIRST_LEVEL), ["right", "right", "right"]);

  // The last line of the menu has the console's settings. Changing one makes it write its saves.
  const other = new Pico("pico", afterWin);
  const pressOnOther = INPUTS.buttons(other);
  other.start();
  /** @type {const} */ (["up", "a", "down", "right"]).forEach(pressOnOther);
  other.run(700);
  assert.equal(savedIn(other.flash).length, savedIn(afterWin).length + 1);

  const unfinished = playAndUnplug(switchOn(other.flash, ["a"], SECOND_LEVEL), ["up", "right"]);
  const { matrix, press } = switchOn(unfinished, ["a", "a"], AFTER_TWO_MOVES);
  /** @type {const} */ (["right", "up", "right", "down"]).forEach(press);
  matrix.waitFor(SECOND_WIN.split("/"));
});
