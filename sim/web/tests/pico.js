// Connects the page to the real firmware in the Pico's emulator. Chromium lists only real USB devices, so a script
// stands in for Web Serial, and the test carries its bytes. `.ci/pico play` runs this.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { UsbTerminal } from "../../../firmware/pico/tests/emulator/inputs.js";
import { Pico } from "../../../firmware/pico/tests/emulator/pico.js";
import { Strip } from "../../../firmware/pico/tests/emulator/strip.js";
import { launch, profile } from "./support.js";

const browser = await launch();
after(() => browser.close());
const [DOWN, A] = [19, 22];

/** @typedef {{ sent: number[], isOpen: boolean, filters?: unknown, source?: ReadableStreamDefaultController }} Wire */

function mockWebSerial() {
  /** @type {Wire} */
  const wire = { sent: [], isOpen: false };
  const serial = {
    /** @param {SerialPortRequestOptions} options */
    async requestPort({ filters }) {
      wire.filters = filters;
      const readable = new ReadableStream({ start: (source) => (wire.source = source) });
      const writable = new WritableStream({ write: (bytes) => void wire.sent.push(...bytes) });
      return {
        readable,
        writable,
        open: async () => {},
        setSignals: async (/** @type {SerialOutputSignals} */ signals) =>
          void (wire.isOpen = !!signals.dataTerminalReady),
        // As in Chromium, a port does not close while a stream is locked.
        close: async () => void (wire.isOpen = readable.locked || writable.locked),
      };
    },
  };
  Object.defineProperty(navigator, "serial", { value: serial });
  Object.assign(window, { wire });
}

/**
 * Opens the page, and presses its Pico button.
 * @param {import("node:test").TestContext} test
 * @param {string} image
 */
async function connect(test, image) {
  const pico = new Pico(image);
  const [strip, usb] = [new Strip(pico), new UsbTerminal(pico)];
  /** @type {number[]} */
  const replies = [];
  usb.onBytes = (bytes) => replies.push(...bytes);
  pico.start(500);
  const { context, open } = await profile(browser, test);
  await context.addInitScript(mockWebSerial);
  const tab = await open();
  const wire = /** @type {import("playwright-core").JSHandle<Wire>} */ (await tab.page.evaluateHandle("wire"));
  await tab.click("Pico");

  /** @param {number} ticks */
  async function run(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      await tab.ticks(1);
      const sent = await wire.evaluate((wire, bytes) => {
        if (wire.isOpen && bytes.length > 0) wire.source?.enqueue(Uint8Array.from(bytes));
        return wire.sent.splice(0);
      }, replies.splice(0));
      usb.write(Uint8Array.from(sent));
      pico.run(17);
    }
  }
  await run(5);
  return { pico, strip, tab, wire, run };
}

test("the page plays on a Pico's panel, by its buttons, until it is disconnected", async (test) => {
  const { pico, strip, tab, wire, run } = await connect(test, "pico-ws2812-16x16");
  assert.deepEqual(await wire.evaluate((it) => it.filters), [{ usbVendorId: 0x2e8a, usbProductId: 0x000a }]);
  const panel = tab.page.locator("#panel");
  assert.deepEqual([await panel.inputValue(), await panel.isDisabled()], ["16x16-rgb", true]);

  for (const pin of [DOWN, A, A, A]) {
    pico.press(pin);
    await run(8);
  }
  await tab.press("Space");
  await run(60);
  assert.equal(await tab.text("#title"), "Connect-4");
  // The disc that the key has dropped is in the middle of the bottom two rows.
  const row = (/** @type {number} */ y) =>
    strip.leds.slice(16 * y, 16 * y + 16).map((led) => (led.includes("1") ? "#" : "."));
  assert.match(row(14).join(""), /^.{6}##/);
  await tab.screenshot("desktop-pico");

  await tab.click("Pico");
  assert.deepEqual([await wire.evaluate((it) => it.isOpen), await panel.isDisabled()], [false, false]);
  assert.equal(await tab.text("#alerts p"), "");
});

test("a pulled cable is reported, and play goes on", async (test) => {
  const { tab, wire } = await connect(test, "pico");
  await wire.evaluate((it) => it.source?.error(new Error("The device has been lost.")));
  await tab.press("Space");
  assert.match(await tab.text("#alerts p"), /^The Pico cannot be used: The device has been lost/);
  assert.deepEqual(
    [await tab.text("#title"), await tab.page.locator("#pico").getAttribute("aria-pressed")],
    ["Snake", "false"],
  );
});

test("a Pico without a board says what to do", async (test) => {
  const { tab } = await connect(test, "none");
  assert.match(await tab.text("#alerts p"), /no board yet.*dot64-sim wire --on usb/);
});
