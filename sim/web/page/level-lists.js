// The lists in which the user chooses level files, for a game that takes several, or the level of a
// user's game.

import { byId, make } from "./dom.js";

export class LevelLists {
  #dot64;
  #onChoice;
  #lists = byId("levels", HTMLElement);
  #shown = "";

  /**
   * @param {Dot64} dot64
   * @param {(setting: string, level: string) => void} onChoice
   */
  constructor(dot64, onChoice) {
    this.#dot64 = dot64;
    this.#onChoice = onChoice;
  }

  /**
   * @param {string} game
   * @returns {string[]} the paths of the drafts that its settings name
   */
  paths(game) {
    return [...new Set(this.#settings(game).flatMap(({ path }) => path ?? []))];
  }

  /**
   * @param {string} game
   * @returns {boolean} whether anything has changed since the last call
   */
  show(game) {
    const settings = this.#settings(game);
    const shown = JSON.stringify(settings);
    if (shown === this.#shown) return false;
    this.#shown = shown;
    const focused = this.#lists.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const labels = settings.map(({ name, label, value, choices }) => {
      const select = make("select", { id: `level-${name}` }, ...choices.map((choice) => new Option(choice, choice)));
      select.value = value;
      select.onchange = () => this.#onChoice(name, select.value);
      return make("label", {}, label, select);
    });
    this.#lists.replaceChildren(...(labels.length > 1 || settings[0]?.isNumbered ? labels : []));
    if (focused) document.getElementById(focused)?.focus();
    return true;
  }

  /**
   * @param {string} game
   * @returns {LevelSetting[]}
   */
  #settings(game) {
    return JSON.parse(this.#dot64.levelSettings(game));
  }
}
