// Plays whole games on the real firmware, and compares what the pins show with the simulator.
import assert from "node:assert/strict";
import { test } from "node:test";
import { INPUTS, UsbTerminal } from "./emulator/inputs.js";
import { Matrix } from "./emulator/matrix.js";
import { Pico } from "./emulator/pico.js";
import { savedIn } from "./emulator/saves.js";
import { simulate } from "./emulator/simulator.js";

/** @typedef {import("./emulator/inputs.js").Button} Button */

/** The snake eats twice and bites itself. A dot is a step with no key. @type {(Button | ".")[]} */
const SNAKE = [".", "down", ".", "right", ".", ".", "up", "right", "down", "left"];
/** These moves lose to the `medium` computer. @type {Button[]} */
const CONNECT4 = ["a", "left", "a", "left", "a", "left", "a", "right", "a", "a", "a"];

for (const [name, wire] of Object.entries(INPUTS)) {
  const switchOn = () => {
    const pico = new Pico("pico");
    return { matrix: new Matrix(pico), press: wire(pico), pico: pico.start() };
  };

  test(`Snake is played to a high score with initials by ${name}`, () => {
    const { matrix, press, pico } = switchOn();
    press("a");
    SNAKE.forEach((key, step) => {
      // The food pulses, so any level is accepted for it.
      matrix.waitFor(simulate("snake", SNAKE.slice(0, step)).frame.map((row) => row.replace("b", "?")));
      if (key !== ".") press(key);
    });
    matrix.waitFor(["00000000", "000ff000", "00f00f00", "00000f00", "000ff000", "00f00000", "00ffff00", "00000000"]);
    assert.deepEqual(savedIn(pico.flash), [["r", "snake", "standard", "2"]]);
    pico.run(3000);
    for (const key of /** @type {const} */ (["a", "up", "right", "down", "a"])) press(key);
    pico.run(600);
    assert.deepEqual(savedIn(pico.flash), [
      ["r", "snake", "standard", "AZ 2"],
      ["s", "console", "initials", "AZ"],
    ]);
    assert.deepEqual([pico.restarts, pico.stalls], [0, 0]);
  });

  test(`Connect-4 is played to its end by ${name}`, () => {
    const { matrix, press, pico } = switchOn();
    for (const key of /** @type {const} */ (["down", "a", "a", "a"])) press(key);
    CONNECT4.forEach((key, step) => {
      matrix.waitFor(simulate("connect4", CONNECT4.slice(0, step)).frame);
      press(key);
    });
    matrix.waitFor(simulate("connect4", CONNECT4).frame);
    assert.deepEqual([pico.restarts, pico.stalls], [0, 0]);
  });
}

test("a terminal is greeted on the UART, and on USB when it opens", () => {
  const pico = new Pico("pico");
  const terminal = new UsbTerminal(pico);
  assert.match(pico.start().said, /^dot64: arrows choose.*\r\n$/);
  assert.equal(terminal.said, pico.said);
});

test("the starter crate's game is first in the menu, and its cup moves", () => {
  const pico = new Pico("starter");
  const matrix = new Matrix(pico);
  const press = INPUTS.buttons(pico);
  const cupAt = (/** @type {string} */ bottom) => matrix.waitFor([...Array(7).fill("........"), bottom]);
  pico.start();
  press("a");
  cupAt("0000?000");
  pico.run(1500);
  press("left");
  cupAt("000?0000");
});
