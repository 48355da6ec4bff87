// Measures the scan at the pins. `Matrix` fails any test in which two columns are ever on together.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LEVELS, rows, startCard } from "./emulator/card.js";
import { AIMS, FULL_CYCLES, picture } from "./emulator/matrix.js";
import { CYCLE_NANOS } from "./emulator/pico.js";
import { FLASH_BYTES } from "./emulator/rom.js";

/** @param {import("./emulator/matrix.js").Scan[]} scans */
const periods = (scans) => new Set(scans.slice(1).map(({ at }, before) => at - (scans[before]?.at ?? 0)));

test("every lit LED pulses 3,125 times a second, for the time of its level", (context) => {
  const { pico, matrix } = startCard();
  matrix.keepsAll = true;
  const share = pico.shareWhile(() => pico.run(1000));
  assert.deepEqual(periods(matrix.scans), new Set([1e9 / 3125]));
  assert.ok(matrix.scans.length >= 3125 && matrix.shortestBlanking >= 5000 && pico.stalls === 0);
  let worst = 0;
  for (const { cycles } of matrix.scans) {
    LEVELS.forEach((level, led) => {
      const [aim, found] = [(AIMS[level] ?? NaN) * FULL_CYCLES, cycles[led] ?? NaN];
      assert.ok(
        Math.abs(found - aim) <= (level && Math.max(1, aim / 100)),
        `level ${level}: ${found} cycles for ${aim}`,
      );
      if (Math.abs(found - aim) > 1) worst = Math.max(worst, Math.abs(found / aim - 1));
    });
  }
  context.diagnostic(
    `the levels' cycles: ${AIMS.map((_, level) => matrix.scans[0]?.cycles[LEVELS.indexOf(level)]).join(" ")}`,
  );
  context.diagnostic(`worst error beyond a cycle of ${CYCLE_NANOS} ns: ${(100 * worst).toFixed(2)}%`);
  context.diagnostic(
    `blanking ${matrix.shortestBlanking} ns; the whole console takes ${(100 * share).toFixed(1)}% of the CPU`,
  );
});

test("the scan needs no processor", () => {
  const { pico, matrix } = startCard();
  pico.chip.core.executeInstruction = () => 1;
  [matrix.scans, matrix.keepsAll] = [[], true];
  pico.run(32);
  assert.deepEqual(matrix.scans.map(picture), Array(100).fill(rows(LEVELS)));
});

test("a picture that changes in every tick is never torn", () => {
  const { pico, matrix } = startCard();
  matrix.keepsAll = true;
  pico.press(20);
  pico.run(1000);
  const pictures = matrix.scans.map((scan) => picture(scan).join());
  assert.deepEqual(
    new Set(pictures),
    new Set([LEVELS, LEVELS.map((level) => 15 - level)].map((it) => rows(it).join())),
  );
  assert.ok(pictures.filter((shown, index) => shown !== pictures[index - 1]).length >= 60);
});

test("the scan goes on while the flash is erased and written", () => {
  const { pico, matrix } = startCard(new Uint8Array(FLASH_BYTES));
  /** @type {Set<number>} */
  const sizes = new Set();
  pico.onWrite = ({ bytes }) => void sizes.add(bytes.length);
  matrix.keepsAll = true;
  // Scoring a point causes a record to be saved, and the menu then erases sectors ahead.
  for (const key of ["\x1b[C", "\x1b", "", "x", "", ""]) {
    pico.type(key);
    pico.run(600);
  }
  assert.deepEqual(sizes, new Set([256, 4096]));
  assert.deepEqual(periods(matrix.scans), new Set([1e9 / 3125]));
  assert.ok(matrix.longestColumn <= 35_000 && pico.stalls === 0);
});
