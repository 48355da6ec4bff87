// The header's controls: the choice of panel, the sound switch, and whether Link is enabled.

import { byId, focusConsole } from "./dom.js";

export class Header {
  #panel = byId("panel", HTMLSelectElement);
  #sound = byId("sound", HTMLButtonElement);
  #share = byId("share", HTMLButtonElement);
  #isMuted = false;

  /** @param {Dot64} dot64 */
  constructor(dot64) {
    let isByMouse = false;
    this.#panel.addEventListener("pointerdown", () => (isByMouse = true));
    this.#panel.addEventListener("keydown", () => (isByMouse = false));
    this.#panel.onchange = () => {
      dot64.setPanel(this.#panel.value);
      if (isByMouse) focusConsole();
    };
    this.#sound.onclick = (event) => {
      dot64.setMuted(!this.#isMuted);
      if (event.detail > 0) focusConsole();
    };
  }

  /** @param {Page} page */
  show(page) {
    if (this.#panel.dataset.shown !== page.panel) {
      /** @param {string} panel */
      const label = (panel) =>
        panel.includes("-") ? panel.replace("-rgb", " colour").replace("-onoff", " on/off") : `${panel} red`;
      const panels = [...new Set([...page.usualPanels, page.panel])];
      this.#panel.replaceChildren(...panels.map((panel) => new Option(label(panel), panel)));
      this.#panel.value = this.#panel.dataset.shown = page.panel;
    }
    this.#isMuted = page.isMuted;
    this.#sound.ariaPressed = String(!page.isMuted);
    this.#share.disabled = page.game === null;
  }
}
