// Tests the saves of the real firmware. `src/store/tests.rs` cuts the power in many more ways.
import assert from "node:assert/strict";
import { test } from "node:test";
import { KEYS } from "./emulator/inputs.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico, PowerCut } from "./emulator/pico.js";
import { SECTOR } from "./emulator/rom.js";
import { flashWith, savedIn } from "./emulator/saves.js";
import { simulate } from "./emulator/simulator.js";

/** These records make a save larger than a sector. @type {import("./emulator/saves.js").Entry[]} */
const RECORDS = Array.from({ length: 200 }, (_, index) => ["r", "snake", `speed=${100 + index}`, "12"]);

/**
 * Opens Connect-4, and types `answers` to its questions.
 * @param {Uint8Array} flash
 * @param {string} answers
 */
function openConnect4(flash, answers, image = "pico") {
  const pico = new Pico(image, flash);
  const matrix = new Matrix(pico);
  pico.start();
  for (const key of [KEYS.down, KEYS.a, ...answers]) {
    pico.type(key);
    pico.run(50);
  }
  return { pico, matrix };
}

/** @param {number} moves */
const after = (moves) => simulate("connect4", Array(moves).fill("a"), "--set", "b=human").frame;

/** Makes a flash with a saved game for two people, in which one move has been made. */
function withOneMove() {
  const { pico } = openConnect4(flashWith([...RECORDS, ["s", "connect4", "b", "human"]]), "  ");
  pico.run(1500);
  return pico.flash;
}

test("a power cut at any write of a save leaves the old game or the new", (context) => {
  const before = withOneMove();
  const outcomes = [];
  let hasErased = false;
  const journal = (/** @type {Uint8Array} */ flash) => savedIn(flash).find(([kind]) => kind === "u")?.[3];
  for (let cut = 0, isWhole = false; !isWhole; cut++) {
    const { pico, matrix } = openConnect4(before, " ");
    matrix.waitFor(after(1));
    // Fill the flash after the last save, so that the next save has to erase.
    const used = pico.flash.findLastIndex((byte) => byte !== 0xff);
    pico.chip.flash.fill(0, Math.ceil(used / SECTOR) * SECTOR);
    let writes = 0;
    pico.onWrite = ({ at, bytes }) => {
      hasErased ||= bytes.length === SECTOR;
      if (writes++ !== cut) return;
      pico.chip.flash.set(bytes.subarray(0, 16), at);
      throw new PowerCut();
    };
    pico.type(KEYS.a);
    try {
      pico.run(900);
      isWhole = true;
    } catch (error) {
      assert.ok(error instanceof PowerCut, String(error));
    }
    const next = openConnect4(pico.flash, " ");
    const moves = journal(pico.flash) === journal(before) ? 1 : 2;
    next.matrix.waitFor(after(moves));
    assert.deepEqual(
      savedIn(next.pico.flash).filter(([kind]) => kind === "r"),
      RECORDS,
    );
    outcomes.push(moves);
  }
  assert.match(outcomes.join(""), /^1{16,}2+$/);
  assert.ok(hasErased);
  context.diagnostic(`cut at each of ${outcomes.length - 1} writes`);
});

test("the saves outlast other firmware", () => {
  const before = withOneMove();
  const other = new Pico("card", before).start();
  other.run(1000);
  assert.deepEqual(savedIn(other.flash), savedIn(before));
  openConnect4(other.flash, " ", "pico-joystick").matrix.waitFor(after(1));
});
