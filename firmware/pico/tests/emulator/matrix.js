// Simulates a bare matrix on the pins of `boards/pico.toml`. It sees only what the pins do.
import assert from "node:assert/strict";
import { GPIOPinState } from "rp2040js";
import { CYCLE_NANOS } from "./pico.js";

const [FIRST_ROW, FIRST_COLUMN] = [2, 10];
const TIMEOUT_MILLISECONDS = 5000;
/** The share of a full pulse that each level aims at: gamma 2.2, with levels 5 and 9 rounded. */
export const AIMS = Array.from({ length: 16 }, (_, level) => ({ 5: 1 / 12, 9: 1 / 3 })[level] ?? (level / 15) ** 2.2);
/** A full pulse is a column's 5,000 cycles, less the blanking, the turn-on time and the minimum steps. */
export const FULL_CYCLES = 5000 - 625 - 50 - 27;

/** @typedef {{ at: number, cycles: number[] }} Scan When it ended, and each LED's light in reading order. */

export class Matrix {
  /** The latest scan, or all scans if `keepsAll` is set. @type {Scan[]} */
  scans = [];
  keepsAll = false;
  /** This and `longestColumn` are in nanoseconds. */
  shortestBlanking = Infinity;
  longestColumn = 0;
  #light = Array(64).fill(0);
  #pins = 0;
  #changedAt = 0;
  #column = -1;
  #columnSince = 0;

  /** @param {import("./pico.js").Pico} pico */
  constructor(pico) {
    this.pico = pico;
    pico.parts.push((chip) => {
      this.#change(0);
      for (let pin = FIRST_ROW; pin < FIRST_COLUMN + 8; pin++) {
        chip.gpio[pin]?.addListener((state) => {
          this.#change(state === GPIOPinState.High ? this.#pins | (1 << pin) : this.#pins & ~(1 << pin));
        });
      }
    });
  }

  /** @param {number} pins */
  #change(pins) {
    const now = this.pico.nanos;
    const columns = pins >> FIRST_COLUMN;
    assert.ok((columns & (columns - 1)) === 0, "two columns are on");
    for (let row = 0; row < 8 && this.#column >= 0 && now > this.#changedAt; row++) {
      if ((this.#pins >> (FIRST_ROW + row)) & 1) this.#light[8 * row + this.#column] += now - this.#changedAt;
    }
    const column = 31 - Math.clz32(columns);
    if (column !== this.#column) {
      const lasted = now - this.#columnSince;
      if (column >= 0) this.shortestBlanking = Math.min(this.shortestBlanking, lasted);
      else this.longestColumn = Math.max(this.longestColumn, lasted);
      if (this.#column === 7) {
        if (!this.keepsAll) this.scans = [];
        this.scans.push({ at: now, cycles: this.#light.map((nanos) => Math.round(nanos / CYCLE_NANOS)) });
        this.#light.fill(0);
      }
      [this.#column, this.#columnSince] = [column, now];
    }
    [this.#pins, this.#changedAt] = [pins, now];
  }

  /** The picture of the latest scan. */
  get picture() {
    return picture(this.scans.at(-1));
  }

  /**
   * Runs the Pico until it shows these rows. A `?` stands for any level but 0, and a `.` for any at all.
   * @param {string[]} rows
   */
  waitFor(rows) {
    const wanted = new RegExp(rows.join("").replaceAll("?", "[^0]"));
    for (let milliseconds = 0; !wanted.test(this.picture.join("")); milliseconds += 4) {
      if (milliseconds > TIMEOUT_MILLISECONDS) assert.deepEqual(this.picture, rows);
      this.pico.run(4);
    }
  }
}

/**
 * Converts a scan into rows of levels from 0 to f, as the simulator writes them.
 * @param {Scan | undefined} scan
 */
export function picture(scan) {
  const level = (/** @type {number} */ cycles) => {
    const errors = AIMS.map((aim) => Math.abs(aim * FULL_CYCLES - cycles));
    return errors.indexOf(Math.min(...errors)).toString(16);
  };
  return scan?.cycles.map(level).join("").match(/.{8}/g) ?? [];
}
