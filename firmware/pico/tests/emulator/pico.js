// Emulates a Pico with rp2040js, with all its parts on one clock.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BasePeripheral, Simulator } from "rp2040js";
import { FLASH, FLASH_BYTES, RAM, boot, drag } from "./rom.js";

export const CYCLE_NANOS = 8;
export const TICK_CYCLES = 16e6 / CYCLE_NANOS;
/** These sizes come from `memory.x`. */
export const [STACK_BYTES, HEAP_BYTES] = [32 << 10, 232 << 10];
/** The emulator only warns of an access to an address that has nothing behind it. The chip faults. */
const BUS_ERROR = /undefined address|invalid memory/;
const HARD_FAULT = 3;
const IMAGES = new URL("../../../../target/pico/images/", import.meta.url);
const UNUSED = 0xa5;
const [WATCHDOG, OSCILLATOR] = [0x40058, 0x40060];
const [CONTROL, LOAD, REASON, SCRATCH] = [0x00, 0x04, 0x08, 0x0c];
/** The low five bits of `jmp x--` are its target. */
const COUNT_DOWN = 0x0040;

/** A test throws this to simulate a power cut. */
export class PowerCut extends Error {}

/** This is thrown to abandon the instruction that made a bad access. */
class BusError extends Error {}

export class Pico {
  /** Everything that the Pico has sent on the UART. */
  said = "";
  restarts = 0;
  /** Whether a bus error goes to the firmware's handler. Otherwise it fails the test. */
  mayFault = false;
  /** Cycles in which the processor was awake, without those of waiting for the flash. */
  busy = 0;
  /** How often the running PIO state machine found its FIFO empty. */
  stalls = 0;
  /** Called before each flash write; throwing cancels it. @type {(write: import("./rom.js").Write) => void} */
  onWrite = () => {};
  /** Called when the loop goes to sleep. @type {() => void} */
  onRest = () => {};
  /** Functions that wire parts to the chip after each reset. @type {((chip: import("rp2040js").RP2040) => void)[]} */
  parts = [];
  #isResetting = false;
  #isEnteringFault = false;
  #isLockedUp = false;
  #pastNanos = 0;
  simulator = new Simulator();

  /**
   * @param {string} image The name of a file that `.ci/pico build` has made.
   * @param {Uint8Array} [flash] What the flash held before.
   */
  constructor(image, flash) {
    if (flash) this.chip.flash.set(flash);
    drag(readFileSync(new URL(`${image}.uf2`, IMAGES)), this.chip.flash);
  }

  get chip() {
    return this.simulator.rp2040;
  }

  get flash() {
    return this.chip.flash.slice(0, FLASH_BYTES);
  }

  get nanos() {
    return this.#pastNanos + this.simulator.clock.nanos;
  }

  /** Switches the Pico on, and by default waits until the menu shows. */
  start(milliseconds = 100) {
    this.chip.sram.fill(UNUSED);
    this.#connect();
    this.run(milliseconds);
    return this;
  }

  #connect() {
    const { chip, clock } = { chip: this.chip, clock: this.simulator.clock };
    const check = (/** @type {string} */ _, /** @type {string} */ message) => {
      if (BUS_ERROR.test(message) && !this.#isEnteringFault) throw new BusError(message);
    };
    chip.logger = { debug() {}, info() {}, warn: check, error: (_, message) => assert.fail(message) };
    boot(chip, (write) => {
      this.onWrite(write);
      clock.tick(write.nanos);
      chip.flash.set(write.bytes, write.at);
    });
    Object.assign(chip.uart[0] ?? {}, {
      onByte: (/** @type {number} */ byte) => (this.said += String.fromCharCode(byte)),
    });
    // The emulator has no pull-ups.
    chip.gpio.forEach((pin) => pin.setInputValue(true));

    const watchdog = chip.peripherals[WATCHDOG];
    assert.ok(watchdog);
    const write = watchdog.writeUint32.bind(watchdog);
    const onWatchdogTrigger = () => {
      this.#isResetting = true;
      // Disable the emulator's watchdog, which would otherwise fire for ever.
      write(CONTROL, 0);
    };
    Object.assign(watchdog, { onWatchdogTrigger });
    watchdog.writeUint32 = (offset, value) => {
      write(offset, value);
      if (offset === LOAD) this.onRest();
    };

    // The firmware mixes 1,024 random bits into its seed. These bits make the seed 1, as in
    // `simulator.js`.
    const bits = [...Array(1023).fill(0), 1];
    const oscillator = new BasePeripheral(chip, "ROSC");
    oscillator.readUint32 = (offset) => (offset === 0x1c ? (bits.shift() ?? 0) : 0);
    chip.peripherals[OSCILLATOR] = oscillator;

    this.#clockStateMachine();
    this.parts.forEach((wire) => wire(chip));
  }

  /** Runs the PIO on the chip's clock instead of the host's timer. A loop that only counts is done in one step. */
  #clockStateMachine() {
    const [pio] = this.chip.pio;
    const machine = pio?.machines[0];
    assert.ok(pio && machine);
    const alarm = this.simulator.clock.createAlarm(() => {
      const instruction = pio.instructions[machine.pc] ?? 0;
      assert.ok(machine.clockDivInt === 1 && (instruction & 0x1f00) === 0, "dividers and delays are not emulated");
      let cycles = 1;
      if (instruction === COUNT_DOWN + machine.pc) [cycles, machine.x] = [machine.x + 1, 0];
      machine.step();
      pio.checkChangedPins();
      this.stalls += Number(machine.waiting);
      alarm.schedule(cycles * CYCLE_NANOS);
    });
    pio.run = () => alarm.schedule(CYCLE_NANOS);
  }

  /** The watchdog resets all but the memories and its own scratch registers. */
  #reset() {
    const [old, watchdog] = [this.chip, this.chip.peripherals[WATCHDOG]];
    this.#pastNanos = this.nanos;
    this.simulator = new Simulator();
    this.chip.flash.set(old.flash);
    this.chip.sram.set(old.sram);
    const next = this.chip.peripherals[WATCHDOG];
    next?.writeUint32(SCRATCH, watchdog?.readUint32(SCRATCH) ?? 0);
    Object.assign(next ?? {}, { reason: watchdog?.readUint32(REASON) });
    this.#isResetting = this.#isLockedUp = false;
    this.restarts++;
    this.#connect();
  }

  /**
   * Runs one instruction, and returns its cycles. As on a Cortex-M0+, a bus error enters the HardFault handler even if
   * the registers cannot be stacked, and another one inside that handler locks the core up.
   */
  #step() {
    const { core } = this.chip;
    try {
      return core.executeInstruction();
    } catch (error) {
      if (!(error instanceof BusError && this.mayFault)) throw error;
      this.#isLockedUp = core.IPSR === HARD_FAULT;
      this.#isEnteringFault = true;
      core.exceptionEntry(HARD_FAULT);
      this.#isEnteringFault = false;
      return 1;
    }
  }

  /** @param {number} milliseconds How long to run, in the chip's time. */
  run(milliseconds) {
    const end = this.nanos + milliseconds * 1e6;
    while (this.nanos < end) {
      const [{ clock }, { core }, stop] = [this.simulator, this.chip, end - this.#pastNanos];
      while (clock.nanos < stop && !this.#isResetting) {
        if (this.#isLockedUp) {
          clock.tick(clock.nanosToNextAlarm);
        } else if (core.waiting) {
          clock.tick(clock.nanosToNextAlarm);
          // The emulator's SysTick does not wake a waiting core by itself.
          if (core.waiting && core.interruptsUpdated && core.checkForInterrupts()) core.waiting = false;
        } else {
          const cycles = this.#step();
          this.busy += cycles;
          clock.tick(cycles * CYCLE_NANOS);
        }
      }
      if (this.#isResetting) this.#reset();
    }
    assert.ok(this.chip.core.PC < RAM + (264 << 10) && (this.chip.core.PC >= FLASH || this.chip.core.PC < 0x200));
  }

  /**
   * Runs `act`, and returns the share of that time for which the processor was awake.
   * @param {() => void} act
   */
  shareWhile(act) {
    const [busy, nanos] = [this.busy, this.nanos];
    act();
    return (CYCLE_NANOS * (this.busy - busy)) / (this.nanos - nanos);
  }

  /**
   * Sends bytes to the UART, at its 115,200 baud.
   * @param {string} text
   */
  type(text) {
    for (const byte of Buffer.from(text)) {
      this.chip.uart[0]?.feedByte(byte);
      this.run(0.087);
    }
  }

  /**
   * Holds a button for a moment.
   * @param {number} pin
   */
  press(pin) {
    for (const level of [false, true]) {
      this.chip.gpio[pin]?.setInputValue(level);
      this.run(30);
    }
  }

  /** The peak use of the stack and the heap, in bytes. The heap's figure includes the statics and any gaps. */
  get memory() {
    // Leave out the end of the RAM, where the second-stage boot loader ran.
    const ram = this.chip.sram.subarray(0, 0x41e00);
    const isUsed = (/** @type {number} */ byte) => byte !== UNUSED;
    return { stack: STACK_BYTES - ram.findIndex(isUsed), heap: ram.findLastIndex(isUsed) + 1 - STACK_BYTES };
  }
}
