// Replaces the boot ROM, which the emulator lacks: its loader, and its routines for the flash.
import assert from "node:assert/strict";

/** @typedef {import("rp2040js").RP2040} RP2040 */
/** @typedef {{ at: number, bytes: Uint8Array, nanos: number }} Write What a part of the flash is to become. */

export const FLASH = 0x10000000;
export const RAM = 0x20000000;
export const FLASH_BYTES = 2 << 20;
export const SAVES_AT = FLASH_BYTES - (256 << 10);
export const [PAGE, SECTOR] = [256, 4096];
/** The board has the three sectors before the saves, of which a UF2 file stamps the last. */
const [WIRING_AT, STAMP_AT] = [SAVES_AT - 3 * SECTOR, SAVES_AT - SECTOR];
// These are the typical times of a W25Q16 flash.
const [PROGRAM_NANOS, ERASE_NANOS] = [0.4e6, 45e6];
const ROUTINES = ["lookup", "IF", "EX", "RE", "RP", "FC", "C4"];
const FIRST_ROUTINE = 0x100;

/**
 * Does what dragging a file onto a Pico does: it erases each sector that the file has a page of.
 * @param {Buffer} uf2
 * @param {Uint8Array} flash
 */
export function drag(uf2, flash) {
  for (let number = 0; number < uf2.length / 512; number++) {
    const block = uf2.subarray(512 * number);
    const words = [0, 4, 8, 16, 20, 24, 28, 508].map((at) => block.readUInt32LE(at));
    assert.deepEqual(words, [0x0a324655, 0x9e5d5157, 0x2000, PAGE, number, uf2.length / 512, 0xe48bff56, 0x0ab16f30]);
    const at = block.readUInt32LE(12) - FLASH;
    const isLast = number === uf2.length / 512 - 1;
    assert.equal(at, isLast ? STAMP_AT : number * PAGE);
    assert.ok(!isLast || (number * PAGE) % SECTOR === 0, "the boot ROM needs whole sectors before the last");
    if (at % SECTOR === 0) flash.fill(0xff, at, at + SECTOR);
    flash.set(block.subarray(32, 32 + PAGE), at);
  }
}

/**
 * Starts the second-stage boot loader in the flash, if its checksum is right.
 * @param {RP2040} chip
 * @param {(write: Write) => void} write
 */
export function boot(chip, write) {
  let crc = -1;
  for (const byte of chip.flash.subarray(0, 252)) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c11db7 : crc << 1;
  }
  assert.equal(crc, chip.flashView.getInt32(252, true), "the second loader's checksum");
  chip.sram.set(chip.flash.subarray(0, 256), 0x41f00);
  [chip.core.PC, chip.core.SP, chip.core.LR] = [RAM + 0x41f00, RAM + 0x41f00, 0];

  chip.bootrom[0x18 / 4] = FIRST_ROUTINE + 1;
  // Each routine is a breakpoint that carries its number, followed by a return.
  ROUTINES.forEach((_, number) => (chip.bootrom[FIRST_ROUTINE / 4 + number] = 0x4770be00 + number));
  chip.onBreak = (number) => call(chip, ROUTINES[number], write);
}

/**
 * @param {RP2040} chip
 * @param {string | undefined} routine
 * @param {(write: Write) => void} write
 */
function call(chip, routine, write) {
  const { registers, LR, PM } = chip.core;
  const [first = 0, second = 0, third = 0] = registers;
  if (routine === "lookup") {
    const name = String.fromCharCode(second & 0xff, second >> 8);
    assert.ok(ROUTINES.includes(name), `the ROM's routine ${name} is not stood in for`);
    registers[0] = FIRST_ROUTINE + 4 * ROUTINES.indexOf(name) + 1;
    return;
  }
  if (routine === "C4") {
    for (let at = 0; at < third; at += 4) chip.writeUint32(first + at, chip.readUint32(second + at));
    return;
  }
  assert.ok(routine, "a breakpoint");
  assert.ok(LR >= RAM && PM, "while the flash is off, only code in RAM may run");
  if (routine === "RE") {
    assert.ok(first >= WIRING_AT && first % SECTOR === 0 && second === SECTOR);
    write({ at: first, bytes: new Uint8Array(SECTOR).fill(0xff), nanos: ERASE_NANOS });
  } else if (routine === "RP") {
    assert.ok(first >= WIRING_AT && first % PAGE === 0 && second >= RAM && third === PAGE);
    const bytes = chip.flash.slice(first, first + PAGE).map((old, at) => old & chip.readUint8(second + at));
    write({ at: first, bytes, nanos: PROGRAM_NANOS });
  }
}
