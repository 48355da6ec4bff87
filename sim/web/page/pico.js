// Shows the console on a Pico's real LEDs, through Web Serial.

import { byId, focusConsole, messageOf, warn } from "./dom.js";

/** USB ignores the rate, but the browser wants one. */
const BAUD_RATE = 115200;
/** A Pico without the link never answers. */
const ANSWER_MILLISECONDS = 5000;
/** A picture that would have to wait behind this many is left out. */
const MAX_QUEUED_WRITES = 8;

export class Pico {
  #dot64;
  #button = byId("pico", HTMLButtonElement);
  /** @type {{ reader: ReadableStreamDefaultReader<Uint8Array>, writer: WritableStreamDefaultWriter<Uint8Array> } | undefined} */
  #streams;
  #queuedWrites = 0;

  /** @param {Dot64} dot64 */
  constructor(dot64) {
    this.#dot64 = dot64;
    const { serial } = navigator;
    if (!serial) return;
    this.#button.hidden = false;
    this.#button.onclick = (event) => {
      if (event.detail > 0) focusConsole();
      if (this.#streams) this.#hangUp();
      else this.#connect(serial).catch((error) => warn(`The Pico cannot be used: ${messageOf(error)}`));
    };
  }

  /** Sends the picture of the last tick. */
  send() {
    if (!this.#streams || this.#queuedWrites >= MAX_QUEUED_WRITES) return;
    const bytes = this.#dot64.picoOutput();
    if (bytes.length === 0) return;
    this.#queuedWrites++;
    // A failure also ends the reading, which reports it.
    this.#streams.writer.write(bytes).then(
      () => this.#queuedWrites--,
      () => this.#queuedWrites--,
    );
  }

  #showState() {
    const isConnected = this.#streams !== undefined;
    this.#button.ariaPressed = String(isConnected);
    byId("panel", HTMLSelectElement).disabled = isConnected;
  }

  #hangUp() {
    this.#streams?.reader.cancel().catch(() => {});
  }

  /**
   * Asks the user for a port, and uses it until it is closed or unplugged.
   * @param {Serial} serial
   */
  async #connect(serial) {
    const [usbVendorId, usbProductId] = wasm_bindgen.picoUsbId();
    const port = await serial.requestPort({ filters: [{ usbVendorId, usbProductId }] }).catch((error) => {
      // This error means that the user has closed the list without choosing.
      if (error.name !== "NotFoundError") throw error;
    });
    if (!port) return;
    await port.open({ baudRate: BAUD_RATE }).catch(() => {
      throw new Error(
        "its port does not open. Close any other program that uses it. On Linux, join the group dialout.",
      );
    });
    const [reader, writer] = [port.readable?.getReader(), port.writable?.getWriter()];
    if (!reader || !writer) throw new Error("it was unplugged.");
    this.#streams = { reader, writer };
    this.#showState();
    this.#dot64.connectPico();
    try {
      await port.setSignals({ dataTerminalReady: true });
      await this.#read(reader);
    } finally {
      this.#streams = undefined;
      this.#showState();
      this.#dot64.disconnectPico();
      await Promise.allSettled([reader.cancel(), writer.abort()]);
      reader.releaseLock();
      writer.releaseLock();
      // Closing the port gives the Pico its panel back at once.
      await port.close().catch(() => {});
    }
  }

  /** @param {ReadableStreamDefaultReader<Uint8Array>} reader */
  async #read(reader) {
    let hasTimedOut = false;
    const timeout = setTimeout(() => {
      hasTimedOut = true;
      this.#hangUp();
    }, ANSWER_MILLISECONDS);
    try {
      for (;;) {
        const { value } = await reader.read();
        if (!value) break;
        if (this.#dot64.picoInput(value)) clearTimeout(timeout);
      }
    } finally {
      clearTimeout(timeout);
    }
    if (hasTimedOut) throw new Error("it does not answer. It needs this release's UF2 file.");
  }
}
