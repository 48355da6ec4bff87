// Simulates WS2812s on SPI0. It sees only the bits that the bus sends.
import assert from "node:assert/strict";

/** @typedef {import("./pico.js").Pico} Pico */

/**
 * Passes each byte that SPI0 sends to `take`, at the speed of the bus.
 * @param {Pico} pico
 * @param {(byte: number) => void} take
 */
export function listen(pico, take) {
  pico.parts.push(({ spi: [bus], clock }) => {
    assert.ok(bus);
    const sent = clock.createAlarm(() => bus.completeTransmit(0));
    bus.onTransmit = (byte) => {
      take(byte);
      sent.schedule(8e9 / bus.clockFrequency);
    };
  });
}

export class Strip {
  /** The 24 bits of each LED along the wire, after the latest picture. @type {string[]} */
  leds = [];
  onPicture = () => {};

  /** @param {Pico} pico */
  constructor(pico) {
    let [bits, lastAt] = ["", 0];
    let [hasBegun, zeros] = [false, 0];
    listen(pico, (byte) => {
      const bitNanos = 1e9 / (pico.chip.spi[0]?.clockFrequency ?? 0);
      assert.ok(!hasBegun || pico.nanos - lastAt < 8.1 * bitNanos, "a pause inside a picture");
      [bits, lastAt] = [bits + byte.toString(2).padStart(8, "0"), pico.nanos];
      [hasBegun, zeros] = [hasBegun || byte !== 0, byte === 0 ? zeros + 8 : 0];
      if (!hasBegun || zeros * bitNanos < 280e3) return;
      const highs = bits.match(/1+/g)?.map((high) => high.length * bitNanos) ?? [];
      assert.ok(highs.every((nanos) => (nanos > 220 && nanos < 450) || (nanos > 580 && nanos < 1000)));
      const picture = highs.map((nanos) => Number(nanos > 500)).join("");
      [this.leds, bits, hasBegun] = [picture.match(/.{24}/g) ?? [], "", false];
      this.onPicture();
    });
  }
}
