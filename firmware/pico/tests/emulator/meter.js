// What the loop costs between two sleeps: a tick, with its keys, its picture and its saves.
import { FLASH, FLASH_BYTES } from "./rom.js";

/** Eight bytes over four wires at half the clock, after the address and the pause. */
const MISS_CYCLES = 60;
const SETS = 1024;

export class Meter {
  /** The cycles of each, as emulated. @type {number[]} */
  cycles = [];
  /** The same with the misses of the flash's cache, which the emulator does not have. @type {number[]} */
  withMisses = [];
  #misses = 0;

  /**
   * @param {import("./pico.js").Pico} pico
   * @param {boolean} modelsCache It makes the emulator slower.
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
   * 16 KB in lines of eight bytes, two to a set.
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
