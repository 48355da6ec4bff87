// Tests the other built-in boards, by what their pins and buses carry.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startCard } from "./emulator/card.js";
import { KEYS } from "./emulator/inputs.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico } from "./emulator/pico.js";
import { flashWith, settings } from "./emulator/saves.js";
import { simulate } from "./emulator/simulator.js";
import { Strip, listen } from "./emulator/strip.js";

/** Connect-4 for two people, in which the picture stays still between keys. */
const TWO_PEOPLE = flashWith(settings("connect4", "b=human"));
const SELECT_PIN = 5;

/**
 * Drops a disc in Connect-4, and waits until `lit` returns the expected rows.
 * @param {Pico} pico
 * @param {() => string[]} lit
 * @param {string[]} expected
 */
function assertPlays(pico, lit, expected) {
  pico.start();
  for (const key of [KEYS.down, KEYS.a, KEYS.a, KEYS.a]) {
    pico.type(key);
    pico.run(50);
  }
  for (let tries = 0; tries < 60 && lit().join() !== expected.join(); tries++) pico.run(50);
  assert.deepEqual(lit(), expected);
}

test("four MAX7219s show the game on and off, and keep a steady light lit", () => {
  const pico = new Pico("pico-max7219-4", TWO_PEOPLE);
  /** @type {number[]} */
  let bytes = [];
  const registers = Array.from({ length: 4 }, () => Array(16).fill(0));
  /** @type {(x: number, y: number) => boolean} */
  const isLit = (x, y) => ((registers[x >> 3]?.[y + 1] << (x % 8)) & 0x80) !== 0;
  /** Whether the disc on the bottom row was lit, at each latch. */
  const disc = new Set();
  listen(pico, (byte) => bytes.push(byte));
  pico.parts.push((chip) =>
    chip.gpio[SELECT_PIN]?.addListener(() => {
      // The first word goes furthest from DIN, which is on the right.
      bytes = bytes.slice(-8);
      registers.forEach((module, at) => (module[bytes[2 * at] ?? 0] = bytes[2 * at + 1]));
      disc.add(isLit(4, 7) && registers[0]?.[0x0c] === 1);
    }),
  );
  const lit = () =>
    Array.from({ length: 8 }, (_, y) => Array.from({ length: 32 }, (_, x) => (isLit(x, y) ? "#" : ".")).join(""));
  assertPlays(pico, lit, [
    "....#........###.........###....",
    "####.####....#.#.........#.#....",
    "#.......#....#.#.........#.#....",
    "#.......#....#.#.........#.#....",
    "#.......#....###.........###....",
    "#.......#.......................",
    "#.......#................###....",
    "#...#...#.......................",
  ]);
  // This is long enough for the chips to be set up again.
  disc.clear();
  pico.run(1200);
  assert.deepEqual([...disc], [true]);
  assert.ok(registers.every((module) => module[0x0c] === 1 && module[0x0b] === 7));
});

test("a WS2812 panel is sent each picture without a pause", () => {
  const pico = new Pico("pico-ws2812-16x16", TWO_PEOPLE);
  const strip = new Strip(pico);
  const row = (/** @type {number} */ y) =>
    strip.leds.slice(16 * y, 16 * y + 16).map((led) => (led.includes("1") ? "#" : "."));
  const lit = () => [...Array(16).keys()].map((y) => (y % 2 ? row(y).reverse() : row(y)).join(""));
  assertPlays(pico, lit, [
    "......##........",
    "......##........",
    "................",
    "................",
    "................",
    "#.#.#.#.#.#.#...",
    "................",
    "#.#.#.#.#.#.#..#",
    "...............#",
    "#.#.#.#.#.#.#...",
    "................",
    "#.#.#.#.#.#.#...",
    "................",
    "#.#.#.#.#.#.#...",
    "......##........",
    "#.#.#.###.#.#...",
  ]);
});

test("a matrix of the opposite polarity shows the game upright", () => {
  const pico = new Pico("pico-opposite", TWO_PEOPLE);
  const matrix = new Matrix(pico);
  pico.start();
  // Down, A, A, left and A.
  [19, 22, 22, 20, 22].forEach((pin) => pico.press(pin));
  // This board's rows are on the transistors, which `Matrix` takes for columns.
  const { frame } = simulate("connect4", ["left", "a"], "--set", "b=human");
  matrix.waitFor(frame.map((_, column) => frame.map((row) => row[column]).join("")));
});

test("a stick steers, and its button plays", () => {
  const pico = new Pico("pico-joystick", TWO_PEOPLE);
  const matrix = new Matrix(pico);
  const lean = (/** @type {number[]} */ ...readings) => pico.chip.adc.channelValues.splice(0, 2, ...readings);
  const push = (/** @type {number[]} */ ...readings) => {
    lean(...readings);
    pico.run(60);
    lean(2048, 2048);
    pico.run(60);
  };
  lean(2048, 2048);
  pico.start().run(500);
  push(2048, 4095);
  [22, 22].forEach((pin) => pico.press(pin));
  push(0, 2048);
  pico.press(22);
  matrix.waitFor(simulate("connect4", ["left", "a"], "--set", "b=human").frame);
});

test("the piezo sounds a game's note, and then stops", () => {
  const { pico } = startCard();
  let edges = 0;
  pico.chip.gpio[28]?.addListener(() => edges++);
  const hertz = (/** @type {number} */ milliseconds) => {
    edges = 0;
    pico.run(milliseconds);
    return (500 * edges) / milliseconds;
  };
  pico.press(21);
  assert.ok(Math.abs(hertz(250) - 880) <= 4, `${edges} edges`);
  pico.run(500);
  assert.equal(hertz(100), 0);
});
