// Tests the Pico's end of the link in the emulator's own time, with a sender that is scripted here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { frame, frameReader } from "./emulator/frames.js";
import { KEYS, UsbTerminal } from "./emulator/inputs.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico } from "./emulator/pico.js";
import { simulate } from "./emulator/simulator.js";
import { Strip } from "./emulator/strip.js";

const GRADIENT = Array(8).fill("02468ace");
const LEVELS = [...GRADIENT.join("")].map((digit) => parseInt(digit, 16));
const SNAKE = simulate("snake", []).frame.map((row) => row.replace("b", "?"));

/** @param {Pico} pico */
function plugIn(pico) {
  const terminal = new UsbTerminal(pico);
  /** @type {string[]} */
  const replies = [];
  terminal.onBytes = frameReader((words, bytes) => replies.push(`${words} ${bytes}`.trim()));
  pico.start(500);
  return { terminal, replies };
}

/** Starts a live session that shows the gradient, and sounds 880 Hz. */
function showGradient() {
  const pico = new Pico("pico");
  const matrix = new Matrix(pico);
  const { terminal, replies } = plugIn(pico);
  terminal.write(Buffer.concat([frame("play"), frame("picture 100 880", LEVELS)]));
  matrix.waitFor(GRADIENT);
  return { pico, matrix, terminal, replies };
}

/** @type {(matrix: Matrix) => boolean} */
const showsMenu = ({ picture }) => picture.join() !== GRADIENT.join() && /[^0]/.test(picture.join(""));

test("a live picture is shown and sounded, and the buttons and keys go to its sender", () => {
  const { pico, replies } = showGradient();
  let edges = 0;
  pico.chip.gpio[28]?.addListener(() => edges++);
  pico.run(100);
  assert.ok(Math.abs(edges - 176) <= 2, `${edges} edges`);
  pico.press(27);
  pico.type(KEYS.up);
  pico.run(10);
  const events = ["down button pause any", "up button pause any", "down key Up"];
  assert.deepEqual(replies, ["panel 8x8", ...events.map((event) => `event ${event}`)]);
});

test("the menu is back within two seconds of the last picture, and at once when the port closes", () => {
  const silent = showGradient();
  silent.pico.run(1400);
  assert.deepEqual(silent.matrix.picture, GRADIENT);
  silent.pico.run(550);
  assert.ok(showsMenu(silent.matrix));
  assert.equal(silent.replies.at(-1), "timed-out");

  const closed = showGradient();
  closed.terminal.setOpen(false);
  closed.pico.run(300);
  assert.ok(showsMenu(closed.matrix));
});

test("noise and damaged frames light nothing and press nothing, and a terminal then plays", () => {
  const pico = new Pico("pico");
  const matrix = new Matrix(pico);
  const { terminal, replies } = plugIn(pico);
  let seed = 1;
  const noise = Array.from({ length: 20_000 }, () => (seed = (seed * 48271) % 0x7fffffff) >> 8);
  const [play, picture] = [frame("play"), frame("picture 100 0", LEVELS)];
  const damaged = [play.subarray(0, -1), play.subarray(1), Buffer.from(play).fill(0x80, 3, 4), picture];
  terminal.write(Buffer.concat([Buffer.from(noise), ...damaged]));
  terminal.write(frame("play", [], 3));
  for (let milliseconds = 0; milliseconds < 1500; milliseconds += 4) {
    pico.run(4);
    assert.ok(showsMenu(matrix));
  }
  assert.deepEqual(replies, ["refused another version"]);
  terminal.type(KEYS.a);
  matrix.waitFor(SNAKE);
});

test("a sender's white picture is held to the board's cap on the current", () => {
  const pico = new Pico("pico-ws2812-16x16");
  const strip = new Strip(pico);
  const { terminal } = plugIn(pico);
  terminal.write(Buffer.concat([frame("play"), frame("picture 100 0", Array(768).fill(255))]));
  pico.run(100);
  // Each LED draws 1 mA when dark, and each of its colours 20 mA more at full.
  const channels = strip.leds.flatMap((led) => led.match(/.{8}/g) ?? []).map((bits) => parseInt(bits, 2));
  const milliamps = channels.reduce((sum, channel) => sum + (20 * channel) / 255, 256);
  assert.ok(channels.length === 768 && Math.min(...channels) > 0 && milliamps <= 2000, `${milliamps} mA`);
});

test("a file without a board drives no pin, and says so", () => {
  const pico = new Pico("none");
  const { terminal, replies } = plugIn(pico);
  terminal.write(frame("play"));
  pico.run(20);
  const driven = pico.chip.gpio.filter((pin) => pin.outputEnable).map((pin) => pin.index);
  assert.deepEqual(
    driven.filter((pin) => pin > 1),
    [],
  );
  assert.match(pico.said, /no board yet/);
  assert.match(replies.join(), /^refused The Pico has no board yet/);
});
