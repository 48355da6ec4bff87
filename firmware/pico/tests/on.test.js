// Runs the real simulator and the Pi's program with `--on`, against the real firmware in the emulator.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { Cable } from "./emulator/cable.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico } from "./emulator/pico.js";
import { simulate } from "./emulator/simulator.js";
import { Strip } from "./emulator/strip.js";

const SOKOBAN = "00000000/00000000/22222220/2f0a0620/22222220/00000000/00000000/00000000";
const AFTER_A_STEP = SOKOBAN.replace("2f0a", "20fa");
const LETTER_F = "fffff000/f0000000/f0000000/ffff0000/f0000000/f0000000/f0000000/00000000";
const [DOWN, LEFT, RIGHT, A, PAUSE] = [19, 20, 21, 22, 27];
/** Where the wires of a scrambled matrix really go: the row of each row pin, and the column of each column pin. */
const [ROWS, COLUMNS] = [
  [3, 0, 6, 1, 7, 2, 5, 4],
  [7, 5, 1, 0, 2, 6, 4, 3],
];

/**
 * @param {import("node:test").TestContext} context
 * @param {string} image
 * @param {Uint8Array} [flash]
 */
async function switchOn(context, image = "pico", flash = undefined) {
  const pico = new Pico(image, flash);
  const [matrix, cable] = [new Matrix(pico), new Cable(pico, context)];
  pico.start(300);
  await cable.until(() => existsSync(cable.port));
  const shows = (/** @type {string} */ rows) => cable.until(() => matrix.picture.join("/") === rows);
  return { pico, matrix, cable, shows };
}

/**
 * What a builder sees on the scrambled matrix.
 * @param {Matrix} matrix
 */
function seen({ picture }) {
  const row = (/** @type {number} */ y) => COLUMNS.map((_, x) => picture[ROWS.indexOf(y)]?.[COLUMNS.indexOf(x)] ?? 0);
  return ROWS.map((_, y) => row(y).join("")).join("/");
}

test("a user's game on the PC is steered by the Pico's buttons, and outlasts a pulled cable", async (context) => {
  const { pico, matrix, cable, shows } = await switchOn(context);
  const game = cable.start("examples/sokoban", "sokoban");
  await shows(SOKOBAN);
  pico.press(RIGHT);
  await shows(AFTER_A_STEP);

  cable.pull();
  pico.run(2000);
  pico.press(A);
  matrix.waitFor(simulate("snake", []).frame.map((row) => row.replace("b", "?")));
  await cable.until(() => game.said.includes("The link was lost"));

  cable.plugIn();
  await shows(AFTER_A_STEP);
  pico.press(LEFT);
  await shows(SOKOBAN);
  assert.equal(pico.restarts, 0);
});

test("the Pi's program plays on a Pico", async (context) => {
  const { pico, matrix, cable, shows } = await switchOn(context);
  cable.start("dot64", "connect4", "--set", "b=human", "--state", "state");
  await shows(simulate("connect4", []).frame.join("/"));
  [LEFT, A].forEach((pin) => pico.press(pin));
  await shows(simulate("connect4", ["left", "a"], "--set", "b=human").frame.join("/"));
  assert.equal(matrix.longestColumn, 35_000);
});

test("show prints the Pico's buttons, has the port to itself, and ends with Pause", async (context) => {
  const { pico, cable, shows } = await switchOn(context);
  const show = cable.start("dot64-sim", "show", LETTER_F, "--keys");
  await shows(LETTER_F);
  const second = await cable.run("dot64-sim", "off");
  assert.equal(second.status, 1);
  assert.match(second.said, /another program is using it/);
  [DOWN, PAUSE].forEach((pin) => pico.press(pin));
  await cable.until(() => show.status !== undefined);
  assert.deepEqual([show.status, show.said], [0, "down down\ndown up\n"]);
  for (const words of [["say", "i", "--speed", "240"], ["off"]]) {
    const { status, said } = await cable.run("dot64-sim", ...words);
    assert.deepEqual([status, said], [0, ""]);
  }
});

test("wire mends a scrambled matrix, and that outlasts a restart and an upgrade", async (context) => {
  const { pico, matrix, cable, shows } = await switchOn(context);
  const before = cable.start("dot64-sim", "show", LETTER_F);
  await shows(LETTER_F);
  assert.notEqual(seen(matrix), LETTER_F);
  before.child.kill();
  await cable.until(() => before.status !== undefined);

  const wire = cable.start("dot64-sim", "wire");
  let [answered, lastLit] = [0, -1];
  const lit = () => seen(matrix).replaceAll("/", "");
  while (wire.status === undefined) {
    await cable.until(() => wire.said.slice(answered).endsWith("] ") || wire.status !== undefined);
    const question = wire.said.slice(answered);
    answered = wire.said.length;
    let answer = "y";
    if (question.includes("Does any light?")) {
      await cable.until(() => lit().includes("f"));
    } else if (question.includes("Which LED")) {
      // The pictures of the last question may still be on their way.
      const settled = pico.nanos + 300e6;
      await cable.until(() => pico.nanos > settled && ![-1, lastLit].includes(lit().indexOf("f")));
      lastLit = lit().indexOf("f");
      answer = `${(lastLit >> 3) + 1} ${(lastLit % 8) + 1}`;
    }
    if (wire.status === undefined) wire.child.stdin.write(`${answer}\n`);
  }
  assert.equal(wire.status, 0, wire.said);

  for (const image of ["pico", "none"]) {
    const again = await switchOn(context, image, pico.flash);
    again.cable.start("dot64-sim", "show", LETTER_F);
    await again.cable.until(() => seen(again.matrix) === LETTER_F);
  }
});

test("a wire that is killed leaves the stored board", async (context) => {
  const { pico, matrix, cable } = await switchOn(context);
  const flash = pico.flash;
  const wire = cable.start("dot64-sim", "wire", "--board", "pico-opposite");
  wire.child.stdin.write("y\ny\n");
  await cable.until(() => wire.said.includes("Does any light?"));
  wire.child.kill("SIGKILL");
  await cable.until(() => pico.restarts === 2);
  pico.run(200);
  pico.press(A);
  matrix.waitFor(simulate("snake", []).frame.map((row) => row.replace("b", "?")));
  assert.ok(Buffer.from(pico.flash).equals(flash));
});

test("a board is sent as it is, and a file for a matrix then never scans its WS2812s", async (context) => {
  const pico = new Pico("none");
  const [strip, cable] = [new Strip(pico), new Cable(pico, context)];
  pico.start(300);
  await cable.until(() => existsSync(cable.port));
  const { status, said } = await cable.run("dot64-sim", "wire", "--as-is", "--board", "ws2812");
  assert.deepEqual([status, said], [0, "The Pico has stored its board, with a panel of 8x8-rgb.\n"]);
  await cable.until(() => strip.leds.length === 64 && strip.leds.join().includes("1"));

  const other = new Pico("pico", pico.flash);
  let changes = 0;
  other.parts.push((chip) => chip.gpio[3]?.addListener(() => (changes += Number(chip.gpio[3]?.outputEnable))));
  other.start(300);
  assert.equal(changes, 0);
  assert.match(other.said, /for other pins than its stored board/);
});
