// Starts any game from the menu by keys, has the computer play it, and measures it.
import { KEYS } from "./inputs.js";
import { Meter } from "./meter.js";
import { CYCLE_NANOS, Pico } from "./pico.js";
import { flashWith, settings } from "./saves.js";

/** @typedef {import("./saves.js").Entry} Entry */

const [ALONE, TWO] = ["player=auto", "a=medium b=medium"];

/** The games in menu order, with the settings that make them play alone. @type {Record<string, string>} */
export const GAMES = {
  snake: ALONE,
  connect4: TWO,
  pente: TWO,
  drop: ALONE,
  combocolor: TWO,
  maze: ALONE,
  lines: ALONE,
  pacman: ALONE,
  robots: "",
  oscar: "",
  balls: "",
  schelling: "",
  wator: "",
  blocks: ALONE,
  bricks: ALONE,
  cycles: TWO,
};

/**
 * Moves the cursor from the top of the menu to a game.
 * @param {Pico} pico
 * @param {string} game
 */
export function choose(pico, game) {
  pico.type(KEYS.down.repeat(Object.keys(GAMES).indexOf(game)));
  pico.run(20);
}

/**
 * Has the computer play for `seconds`, then shows the help for `helpSeconds`, and returns the time
 * and memory that each part took.
 * @param {string} game
 * @param {{ changes?: string, image?: string, seconds: number, helpSeconds?: number, modelsCache?: boolean, others?: Entry[] }} how
 */
export function measure(game, how) {
  const { changes = "", image = "pico", seconds, helpSeconds = 1, modelsCache = false, others = [] } = how;
  const saved = new Map(settings(game, `${GAMES[game]} ${changes}`).map((entry) => [entry[2], entry]));
  const pico = new Pico(image, flashWith([...others, ...saved.values()]));
  choose(pico.start(), game);
  const meter = new Meter(pico, modelsCache);
  const slowest = (/** @type {string} */ keys, /** @type {number} */ milliseconds) => {
    meter.restart();
    pico.type(keys);
    pico.run(milliseconds);
    // Let the tick that is in progress finish.
    for (const count = meter.cycles.length; meter.cycles.length === count;) pico.run(1);
    return { cycles: Math.max(...meter.cycles), withMisses: Math.max(...meter.withMisses) };
  };
  const start = slowest(GAMES[game] === TWO ? "  " : " ", 5);
  let play = start;
  const share = pico.shareWhile(() => (play = slowest("", 1000 * seconds)));
  const memory = pico.memory;
  const help = slowest("h", 1000 * helpSeconds);
  return { pico, start, play, share, memory, help };
}

/** @param {ReturnType<typeof measure>} figures */
export function report({ pico, start, play, help, share, memory }) {
  const kilobytes = (/** @type {number} */ bytes) => Math.ceil(bytes / 1024);
  const milliseconds = (/** @type {typeof play} */ { cycles, withMisses }) =>
    [...new Set([cycles, withMisses])].map((count) => ((count * CYCLE_NANOS) / 1e6).toFixed(1)).join("/");
  return (
    `heap ${kilobytes(memory.heap)} KB, or ${kilobytes(pico.memory.heap)} with help; stack ${kilobytes(pico.memory.stack)} KB; ` +
    `slowest tick ${milliseconds(play)} ms, start ${milliseconds(start)}, help ${milliseconds(help)}; CPU ${Math.round(100 * share)}%`
  );
}
