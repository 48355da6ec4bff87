// Every game at its defaults. Cycles are counted, not timed, so they are the same on every PC.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, measure, report } from "./emulator/games.js";
import { HEAP_BYTES, STACK_BYTES, TICK_CYCLES } from "./emulator/pico.js";
import { listed } from "./emulator/simulator.js";

test("no game is left out here", () => assert.deepEqual(Object.keys(GAMES), listed()));

for (const game of Object.keys(GAMES)) {
  test(`${game} fits`, (context) => {
    const figures = measure(game, { seconds: 3 });
    const { pico, play } = figures;
    context.diagnostic(report(figures));
    assert.ok(pico.restarts === 0 && pico.stalls === 0 && play.cycles < TICK_CYCLES);
    assert.ok(pico.memory.heap < 0.75 * HEAP_BYTES && pico.memory.stack < 0.85 * STACK_BYTES);
  });
}
