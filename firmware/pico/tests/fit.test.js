// Checks that every game fits the chip's time and memory at its default settings. Cycles are
// counted and not timed, so the results are the same on every PC.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, measure, report } from "./emulator/games.js";
import { HEAP_BYTES, STACK_BYTES, TICK_CYCLES } from "./emulator/pico.js";
import { listed } from "./emulator/simulator.js";

const FULL_TABLE = "ADA 120; BO 99; CY 12; DEE 7; 3";

test("no game is left out here", () => assert.deepEqual(Object.keys(GAMES), listed()));

// The bare matrix is the usual panel, and the 16x16 colour panel is the one that costs the most.
for (const [image, seconds, heapShare] of /** @type {const} */ ([
  ["pico", 3, 0.75],
  ["pico-ws2812-16x16", 1.5, 0.8],
])) {
  for (const game of Object.keys(GAMES)) {
    test(`${game} fits on ${image}`, (context) => {
      const figures = measure(game, { image, seconds });
      const { pico, start, play, help } = figures;
      context.diagnostic(report(figures));
      assert.ok(pico.restarts === 0 && pico.stalls === 0);
      assert.ok(Math.max(start.cycles, play.cycles, help.cycles) < TICK_CYCLES);
      assert.ok(pico.memory.heap < heapShare * HEAP_BYTES && pico.memory.stack < 0.85 * STACK_BYTES);
    });
  }
}

for (const [game = "", changes = ""] of [
  ["oscar", "world=forest-fire"],
  ["pacman", "map=classic maps=on"],
]) {
  test(`${game} ${changes} fits beside the largest panel and many saves`, (context) => {
    /** @type {import("./emulator/saves.js").Entry[]} */
    const others = Array.from({ length: 100 }, (_, index) => ["r", "snake", `speed=${index}`, FULL_TABLE]);
    others.push(["u", "some-other-game", "", "a".repeat(12_000)]);
    const figures = measure(game, { changes, image: "pico-ws2812-16x16", seconds: 1, others });
    context.diagnostic(report(figures));
    assert.equal(figures.pico.restarts, 0, figures.pico.said);
  });
}
