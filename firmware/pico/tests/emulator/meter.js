// Counts the cycles of each pass of the main loop: a tick with its keys, its picture and its saves.
import { FLASH, FLASH_BYTES } from "./rom.js";

/** A cache miss sends an address, pauses, and reads eight bytes over four wires at half the clock rate. */
const MISS_CYCLES = 60;
const SETS = 1024;

export class Meter {
  /** The emulated cycles of each pass. @type {number[]} */
  cycles = [];
  /** The cycles of each pass plus its cache misses, which the emulator leaves out. @type {number[]} */
  withMisses = [];
  #misses = 0;

  /**
   * @param {import("./pico.js").Pico} pico
   * @param {boolean} modelsCache Whether to count cache misses, which slows the emulator down.
   */
  constructor(pico, modelsCache) {
    let busy = pico.busy;
    pico.onRest = () => {
      this.cycles.push(pico.busy - busy);
      this.withMisses.push(pico.busy - busy + this.#misses * MISS_CYCLES);
      [busy, this.#misses] = [pico.busy, 0];
    };
    if (modelsCache) this.#modelCache(pico.chip);
  }

  /**
   * Simulates the flash's cache, which has 16 KB in lines of eight bytes, two lines to a set.
   * @param {import("rp2040js").RP2040} chip
   */
  #modelCache(chip) {
    const [latest, earlier] = [new Int32Array(SETS), new Int32Array(SETS)];
    for (const name of /** @type {const} */ (["readUint8", "readUint16", "readUint32"])) {
      const read = chip[name].bind(chip);
      chip[name] = (address) => {
        const line = address >>> 3;
        const set = line % SETS;
        if (address >= FLASH && address < FLASH + FLASH_BYTES && latest[set] !== line) {
          this.#misses += Number(earlier[set] !== line);
          earlier[set] = latest[set] ?? 0;
          latest[set] = line;
        }
        return read(address);
      };
    }
  }

  restart() {
    [this.cycles, this.withMisses] = [[], []];
  }
}
