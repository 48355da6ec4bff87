// Has the chip play the released games, and compares the results with the pinned ones.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GAMES } from "./emulator/games.js";
import { Pico } from "./emulator/pico.js";

const PINNED = new URL("../../../games/tests/released/trajectories.txt", import.meta.url);

test("the pinned games of people and of worlds go as they do on a PC", (context) => {
  const pico = new Pico("trajectories").start();
  while (pico.restarts === 0) pico.run(100);
  const expected = readFileSync(PINNED, "utf8")
    .split("\n")
    .filter((line) => /^\w/.test(line) && !/=auto|=hard/.test(line))
    .map((line) => line.replace(/(=perfect|rows=300)(.* => ).*/, "$1$2refused"));
  const lines = pico.said.replaceAll(/refused: .*/g, "refused").split("\r\n");
  assert.deepEqual(lines.slice(0, expected.length), expected);
  const played = expected.filter((line) => !line.endsWith("refused"));
  assert.deepEqual(
    new Set(played.map((line) => line.split(" ")[0])),
    new Set(Object.keys(GAMES)),
    "each game has a case",
  );
  context.diagnostic(`${played.length} games are the same`);
});
