// Sends keys to the console, unless a control of the page needs them.

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Escape: "esc" };

/**
 * @param {EventTarget | null} target
 * @param {string} key
 * @returns {boolean}
 */
function isForControl(target, key) {
  if (!(target instanceof Element)) return false;
  if (target.closest("input, select, textarea, dialog, #editor")) return true;
  return target.matches("button, summary") && (key === " " || key === "Enter");
}

export class Keyboard {
  #dot64;
  /**
   * The keys that are down. They are indexed by position, because Shift may change a held key's name.
   * @type {Map<string, [name: string, qwerty: string | undefined]>}
   */
  #down = new Map();

  /** @param {Dot64} dot64 */
  constructor(dot64) {
    this.#dot64 = dot64;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("blur", () => this.releaseAll());
    addEventListener("paste", (event) => {
      if (!isForControl(event.target, "")) dot64.paste(event.clipboardData?.getData("text") ?? "");
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isShortcut || isForControl(event.target, event.key)) return;
    const name = KEY_NAMES[event.key] ?? event.key;
    const qwerty = /^Key([A-Z])$/.exec(event.code)?.[1]?.toLowerCase();
    if (this.#dot64.keyDown(name, qwerty, event.repeat)) {
      event.preventDefault();
      if (!event.repeat) this.#down.set(event.code, [name, qwerty]);
    }
  }

  /** @param {string} code */
  #release(code) {
    const key = this.#down.get(code);
    this.#down.delete(code);
    if (key) this.#dot64.keyUp(...key);
  }

  /** Call this when the page loses the focus, because it then gets no more `keyup` events. */
  releaseAll() {
    [...this.#down.keys()].forEach((code) => this.#release(code));
  }
}
