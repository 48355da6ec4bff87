// Measures the Pico's figures for docs/performance.md. Usage: node tests/bench.js [defaults|heavy|panels|attract|keys]...
import assert from "node:assert/strict";
import { GAMES, measure, report } from "./emulator/games.js";
import { KEYS } from "./emulator/inputs.js";
import { Meter } from "./emulator/meter.js";
import { Pico, TICK_CYCLES } from "./emulator/pico.js";
import { flashWith, settings } from "./emulator/saves.js";

/** Each game's largest board on a Pico, and its strongest computer player. */
const HEAVY = {
  snake: "rows=32 cols=32",
  connect4: "a=hard b=hard size=8x7",
  pente: "a=hard b=hard size=16",
  drop: "rows=12 cols=12",
  combocolor: "a=hard b=hard",
  maze: "size=32 wider=24 chase=astar chasers=4",
  lines: "size=12 colours=7",
  pacman: "map=classic maps=on",
  robots: "robot-5=ghost robot-6=patrol terrain=rooms",
  oscar: "world=forest-fire",
  balls: "rows=48 cols=48 count=2000",
  schelling: "rows=48 cols=48 count-a=1000 count-b=1000",
  wator: "rows=48 cols=48 fish=1500 sharks=300",
  cycles: "a=hard b=hard",
};
/** Long enough for a whole round of any game's help. */
const HELP_SECONDS = 14;
const IMAGES = ["pico", "pico-max7219-4", "pico-ws2812-16x16"];
/** Thirty seconds in the menu, and twice round the games. */
const ATTRACT_SECONDS = 30 + 2 * 25 * Object.keys(GAMES).length;

/**
 * @param {string} game
 * @param {Parameters<typeof measure>[1]} how
 */
function show(game, how) {
  const figures = measure(game, how);
  assert.equal(figures.pico.restarts, 0, figures.pico.said);
  console.log(`${game} ${how.changes ?? how.image ?? ""}: ${report(figures)}`);
}

/**
 * Runs the Pico for a long time, and prints its memory and its slowest tick now and then.
 * @param {Pico} pico
 * @param {(second: number) => void} spendASecond
 * @param {number} seconds
 */
function endure(pico, spendASecond, seconds) {
  const meter = new Meter(pico.start(), false);
  let [slowest, late] = [0, 0];
  for (let second = 1; second <= seconds; second++) {
    meter.restart();
    spendASecond(second);
    assert.equal(pico.restarts, 0, pico.said);
    slowest = Math.max(slowest, ...meter.cycles);
    late += meter.cycles.filter((cycles) => cycles > TICK_CYCLES).length;
    if (second % 100 === 0 || second === seconds) console.log({ second, ...pico.memory, slowest, late });
  }
}

/** @type {Record<string, () => void>} */
const PARTS = {
  defaults: () =>
    Object.keys(GAMES).forEach((game) => show(game, { seconds: 10, helpSeconds: HELP_SECONDS, modelsCache: true })),
  heavy: () => Object.entries(HEAVY).forEach(([game, changes]) => show(game, { changes, seconds: 10 })),
  panels() {
    for (const image of IMAGES.slice(1))
      Object.keys(GAMES).forEach((game) => show(game, { image, seconds: 5, helpSeconds: HELP_SECONDS }));
  },
  attract() {
    const pico = new Pico("pico");
    endure(pico, () => pico.run(1000), ATTRACT_SECONDS);
  },
  keys() {
    const keys = [...Object.values(KEYS), KEYS.down, KEYS.a, KEYS.a, "\x1b", "\t", "h", "u"];
    const heavy = Object.entries(HEAVY).flatMap(([game, changes]) => settings(game, changes));
    let state = 1;
    const below = (/** @type {number} */ limit) => (state = (state * 48271) % 0x7fffffff) % limit;
    for (const image of IMAGES) {
      const pico = new Pico(image, flashWith(heavy));
      const press = (/** @type {string | undefined} */ key) => {
        pico.type(key ?? "");
        pico.run(100);
      };
      const jumble = (/** @type {number} */ second) => {
        if (second % 4 === 0) ["\x1b", "\x1b", "\x1b", KEYS.down.repeat(1 + below(5)), KEYS.a].forEach(press);
        for (let count = second % 4 === 0 ? 5 : 0; count < 10; count++) press(keys[below(keys.length)]);
      };
      console.log(image);
      endure(pico, jumble, 200);
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  assert.ok(PARTS[name], `the parts are ${Object.keys(PARTS).join(", ")}`);
  PARTS[name]();
}
