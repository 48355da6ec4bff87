// Reads the on-screen pad and game pads.

import { byId, focusConsole } from "./dom.js";

/** Identifiers that no real game pad or pointer has. */
const [SCREEN_PAD, NO_FINGER] = [-1, -1];
/** The console's button for each button of the standard gamepad layout. The mapping is the same as on the Pi. */
const PAD_BUTTONS = "a b view help slower faster - - back pause - - up down left right".split(" ");
/** How far a stick must tilt to press a direction, from 0 to 1. */
const STICK_DEAD_ZONE = 0.5;
/** A touch this close to the centre of the D-pad, as a fraction of its width, presses nothing. */
const DPAD_DEAD_ZONE = 0.08;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} deadZone
 * @returns {string[]} the main direction of (x, y), or none within the dead zone
 */
function directionOf(x, y, deadZone) {
  if (Math.max(Math.abs(x), Math.abs(y)) < deadZone) return [];
  if (Math.abs(x) > Math.abs(y)) return [x < 0 ? "left" : "right"];
  return [y < 0 ? "up" : "down"];
}

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Some browsers forbid game pads in a page without HTTPS, or in a frame.
    return [];
  }
}

export class Pads {
  #dot64;
  #device = byId("device", HTMLElement);
  #cross = byId("cross", HTMLElement);
  /** @type {Map<number, string[]>} the buttons under each finger */
  #fingers = new Map();
  /** @type {Map<number, number | undefined>} the side that each game pad had in the last frame */
  #sides = new Map();

  /** @param {Dot64} dot64 */
  constructor(dot64) {
    this.#dot64 = dot64;
    this.#listenTo(this.#cross, (event) => {
      const { x, y, width, height } = this.#cross.getBoundingClientRect();
      return directionOf((event.x - x) / width - 0.5, (event.y - y) / height - 0.5, DPAD_DEAD_ZONE);
    });
    for (const button of this.#device.querySelectorAll("button")) {
      const names = [button.dataset.button ?? ""];
      if (!this.#cross.contains(button)) this.#listenTo(button, () => names);
      // A screen reader sends a click without any pointer events.
      button.onclick = (event) => {
        if (event.detail > 0) return;
        this.#setFinger(NO_FINGER, names);
        this.#setFinger(NO_FINGER, null);
      };
    }
    this.#device.oncontextmenu = (event) => event.preventDefault();
  }

  /**
   * @param {HTMLElement} control
   * @param {(event: PointerEvent) => string[]} under returns the buttons under the pointer
   */
  #listenTo(control, under) {
    control.onpointerdown = (event) => {
      event.preventDefault();
      control.setPointerCapture(event.pointerId);
      this.#setFinger(event.pointerId, under(event));
      if (event.pointerType === "mouse") focusConsole();
    };
    control.onpointermove = (event) => {
      if (this.#fingers.has(event.pointerId)) this.#setFinger(event.pointerId, under(event));
    };
    control.onpointerup = control.onpointercancel = (event) => this.#setFinger(event.pointerId, null);
  }

  /**
   * @param {number} finger
   * @param {string[] | null} names the buttons under the finger, or null once it is lifted
   */
  #setFinger(finger, names) {
    if (names) this.#fingers.set(finger, names);
    else this.#fingers.delete(finger);
    const down = [...this.#fingers.values()].flat();
    for (const button of this.#device.querySelectorAll("button")) {
      button.classList.toggle("down", down.includes(button.dataset.button ?? ""));
    }
    // A tap can be shorter than a frame, so it is reported at once.
    this.#reportScreen(performance.now());
  }

  /** @param {number} now */
  #reportScreen(now) {
    this.#dot64.pad(SCREEN_PAD, undefined, [...this.#fingers.values()].flat().join(" "), now);
  }

  /** @param {number} now */
  poll(now) {
    this.#reportScreen(now);
    const pads = connectedPads();
    // A single pad plays for both sides. With several pads, each gets one side.
    const sides = new Map(pads.map((pad, order) => [pad.index, pads.length > 1 ? order % 2 : undefined]));
    for (const [index, side] of this.#sides) {
      if (!sides.has(index) || sides.get(index) !== side) this.#dot64.pad(index, side, "", now);
    }
    this.#sides = sides;
    for (const { index, buttons, axes } of pads) {
      const pressed = PAD_BUTTONS.filter((_, number) => buttons[number]?.pressed);
      const down = [...pressed, ...directionOf(axes[0] ?? 0, axes[1] ?? 0, STICK_DEAD_ZONE)];
      this.#dot64.pad(index, sides.get(index), down.join(" "), now);
    }
  }
}
