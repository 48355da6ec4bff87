// The three ways to press a button: its pin, and a terminal's key on the UART or on USB.
import { DataDirection, SetupRecipient, SetupType, USBCDC, createSetupPacket } from "rp2040js";

/** @typedef {import("./pico.js").Pico} Pico */
/** @typedef {keyof typeof KEYS} Button */

export const KEYS = { up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D", a: " ", b: "x", pause: "p" };
/** The buttons' pins in `boards/pico.toml`. */
const PINS = { up: 18, down: 19, left: 20, right: 21, a: 22, b: 26, pause: 27 };
/** A full-speed bus carries at most 19 packets in a millisecond. */
const [PACKET_BYTES, PACKET_NANOS] = [64, 1e6 / 19];
const SET_CONTROL_LINE_STATE = 0x22;

/** A PC's terminal on the USB port. */
export class UsbTerminal {
  said = "";
  /** @type {USBCDC | undefined} */
  #port;
  /** @type {(bytes: Uint8Array) => void} */
  onBytes = () => {};
  #unsent = Buffer.of();
  #startSending = () => {};

  /** @param {Pico} pico */
  constructor(pico) {
    pico.parts.push((chip) => {
      const port = (this.#port = new USBCDC(chip.usbCtrl));
      port.onSerialData = (bytes) => {
        this.said += Buffer.from(bytes).toString();
        this.onBytes(Buffer.from(bytes));
      };
      const nextPacket = chip.clock.createAlarm(() => {
        this.#sendPacket(port);
        if (this.#unsent.length > 0) nextPacket.schedule(PACKET_NANOS);
      });
      [this.#unsent, this.#startSending] = [Buffer.of(), () => nextPacket.schedule(PACKET_NANOS)];
      // The emulator's USB host forgets a buffer that is offered before it has read the
      // descriptors, although a real chip keeps it. So such offers are saved, and made again once
      // the device is connected.
      const [offers, offer] = [new Map(), chip.usbCtrl.onEndpointRead];
      chip.usbCtrl.onEndpointRead = (endpoint, size) => offers.set(endpoint, size);
      port.onDeviceConnected = () => {
        Object.assign(chip.usbCtrl, { onEndpointRead: offer });
        offers.forEach((size, endpoint) => offer?.(endpoint, size));
        chip.clock.createAlarm(() => this.setOpen(true)).schedule(1e6);
      };
    });
  }

  /**
   * Raises or drops DTR and RTS, as a PC does when a program opens or closes the port.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    // The emulator addresses this request to the device, but a PC addresses it to the interface.
    const request = createSetupPacket({
      dataDirection: DataDirection.HostToDevice,
      type: SetupType.Class,
      recipient: SetupRecipient.Interface,
      bRequest: SET_CONTROL_LINE_STATE,
      wValue: isOpen ? 3 : 0,
      wIndex: 0,
      wLength: 0,
    });
    this.#port?.usb.sendSetupPacket(request);
  }

  /** @param {string} text */
  type(text) {
    this.write(Buffer.from(text));
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    if (this.#unsent.length === 0) this.#startSending();
    this.#unsent = Buffer.concat([this.#unsent, bytes]);
  }

  /**
   * Offers the next packet, once the Pico has taken the last.
   * @param {USBCDC} port
   */
  #sendPacket(port) {
    const packet = [...this.#unsent.subarray(0, port.txFIFO.empty ? PACKET_BYTES : 0)];
    this.#unsent = this.#unsent.subarray(packet.length);
    // The emulator completes a packet at any byte that goes through `sendSerialByte`.
    packet.slice(0, -1).forEach((byte) => port.txFIFO.push(byte));
    packet.slice(-1).forEach((byte) => port.sendSerialByte(byte));
  }
}

/**
 * Each function wires an input to a Pico that is still off, and returns a function that presses a
 * button.
 * @satisfies {Record<string, (pico: Pico) => (button: Button) => void>}
 */
export const INPUTS = {
  buttons: (pico) => (button) => pico.press(PINS[button]),
  uart: (pico) => (button) => {
    pico.type(KEYS[button]);
    pico.run(60);
  },
  usb(pico) {
    const terminal = new UsbTerminal(pico);
    return (button) => {
      terminal.type(KEYS[button]);
      pico.run(60);
    };
  },
};
