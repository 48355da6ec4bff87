// Runs the simulator, to find out what the same game shows on a PC.
import { execFileSync } from "node:child_process";

const SIMULATOR = new URL("../../../../target/debug/dot64-sim", import.meta.url).pathname;

/**
 * @param {string} game
 * @param {string[]} keys
 * @param {string[]} options
 * @returns {{ frame: string[] }}
 */
export function simulate(game, keys, ...options) {
  const script = keys.length > 0 ? ["--keys", keys.join(" ")] : ["--steps", "0"];
  const command = ["run", game, "--preset", "--seed", "1", ...script, ...options];
  return JSON.parse(execFileSync(SIMULATOR, command, { encoding: "utf8" }));
}

/** The names of the games, in the order of the menu. */
export function listed() {
  return execFileSync(SIMULATOR, ["list"], { encoding: "utf8" }).match(/^\w+(?= - )/gm);
}
