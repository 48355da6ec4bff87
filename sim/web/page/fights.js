// Runs many fights in a web worker, so that the page stays responsive, and shows the table of wins.

import { byId, make, messageOf, setText, warn } from "./dom.js";

const FIGHTS = 200;

export class Fights {
  #dot64;
  #wasm;
  #button = byId("fight", HTMLButtonElement);
  #progress = byId("progress", HTMLProgressElement);
  #table = byId("wins", HTMLTableElement);
  /** @type {Worker | undefined} */
  #worker;
  /** @type {string | undefined} */
  #script;

  /**
   * @param {Dot64} dot64
   * @param {Uint8Array<ArrayBuffer>} wasm
   */
  constructor(dot64, wasm) {
    this.#dot64 = dot64;
    this.#wasm = wasm;
    this.#progress.max = FIGHTS;
    this.#stop();
  }

  /** @param {() => string | undefined} prepare returns the game's name, if the fights can start */
  toggle(prepare) {
    if (this.#worker) return this.#stop();
    const game = prepare();
    try {
      if (game) this.#start(JSON.parse(this.#dot64.planFights(game)));
    } catch (error) {
      this.#fail(messageOf(error));
    }
  }

  /** @param {FightPlan} plan */
  #start(plan) {
    const setup = JSON.stringify(plan.setup);
    const parts = ["bindings", "worker"].map((id) => byId(id, HTMLScriptElement).text);
    this.#script ??= URL.createObjectURL(new Blob([parts.join("\n")], { type: "text/javascript" }));
    const worker = (this.#worker = new Worker(this.#script));
    /** @type {Outcome[]} */
    const outcomes = [];
    /** @param {MessageEvent<Outcome | string>} event */
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (typeof data === "string") return this.#fail(data);
      this.#progress.value = outcomes.push(data);
      if (outcomes.length < FIGHTS) return;
      this.#stop();
      this.#showWins(data.names, outcomes, plan.conditions);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message ?? "the browser refuses to start a worker");
    };
    worker.postMessage(/** @satisfies {FightRequest} */ ({ wasm: this.#wasm, setup, count: FIGHTS }));
    Object.assign(this.#progress, { value: 0, hidden: false });
    setText(this.#button, "Stop");
  }

  /** Dims the table of wins but keeps it, so that it can be compared with the next one. */
  markStale() {
    this.#stop();
    this.#table.classList.add("stale");
  }

  clear() {
    this.#stop();
    this.#table.hidden = true;
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#progress.hidden = true;
    setText(this.#button, `Run ${FIGHTS} fights`);
  }

  /** @param {string} why */
  #fail(why) {
    this.#stop();
    warn(`The fights cannot be played: ${why}`);
  }

  /**
   * @param {string[]} names
   * @param {Outcome[]} outcomes
   * @param {FightPlan["conditions"]} conditions
   */
  #showWins(names, outcomes, conditions) {
    const rows = names.map((name, side) => {
      const wins = outcomes.filter(({ winners }) => winners.includes(side)).length;
      const figures = [`${wins} ${wins === 1 ? "win" : "wins"}`, `${((100 * wins) / FIGHTS).toFixed(1)}%`];
      const bar = make("meter", { value: wins / FIGHTS, ariaHidden: "true" });
      return make("tr", {}, make("th", { scope: "row" }, name), ...[...figures, bar].map((it) => make("td", {}, it)));
    });
    byId("standings", HTMLElement).replaceChildren(...rows);
    /** @param {(winners: number) => boolean} fits */
    const count = (fits) => outcomes.filter(({ winners }) => fits(winners.length)).length;
    const [shared, undecided] = [count((winners) => winners > 1), count((winners) => winners === 0)];
    Object.assign(this.#table, { hidden: false, className: "" });
    const settings = conditions.map(([label, value]) => `${label.toLowerCase()} ${value}`).join(", ");
    const fights = settings ? `${FIGHTS} fights with ${settings}` : `${FIGHTS} fights`;
    setText(byId("fought", HTMLElement), `${fights}: ${shared} shared, ${undecided} without a winner`);
    this.#table.scrollIntoView({ block: "nearest" });
  }
}
