// Plays a game in Firefox and in WebKit, and resumes it. Their clocks are real, so each step waits
// until the page shows its result.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PAGE_FILE, TARGET } from "./support.js";
import { Desktop, eventually, firefox, webkit } from "./webdriver.js";

/** WebDriver's codes for the keys. */
const [SPACE, LEFT, RIGHT] = ["\ue00d", "\ue012", "\ue014"];

/**
 * The keys of each move, and the board's two lowest rows after it. A disc is only ever moved all the
 * way to a wall, because on a busy machine a key can be down for long enough to repeat.
 * @type {[keys: string, rows: string[]][]}
 */
const MOVES = [
  [SPACE, [".......", "...A..."]],
  [SPACE, ["...B...", "...A..."]],
  [LEFT.repeat(3) + SPACE, ["...B...", "A..A..."]],
  [RIGHT.repeat(3) + SPACE, ["...B...", "A..A..B"]],
  [SPACE, ["A..B...", "A..A..B"]],
  [SPACE, ["A..B..B", "A..A..B"]],
];

/** Runs in the page before its own scripts, because WebDriver itself reports no errors of a page. */
function recordFaults() {
  const { dataset } = document.documentElement;
  dataset.faults = "";
  /** @param {unknown} fault */
  const record = (fault) => (dataset.faults += `${fault}\n`);
  addEventListener("error", (event) => record(event.message));
  addEventListener("unhandledrejection", (event) => record(event.reason));
  addEventListener("securitypolicyviolation", (event) => record(`blocked: ${event.blockedURI}`));
  console.error = record;
}

/** Runs in the page, and reads Connect-4's discs from a colour panel: `A` is yellow and `B` is red. */
function readLeds() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("matrix"));
  const pitch = Math.floor(Math.min(canvas.width, canvas.height) / 9);
  /** @type {(col: number, row: number) => string} */
  const led = (col, row) => {
    // A bright LED is nearly white at its centre, so this reads a little to the right of it.
    const [x, y] = [canvas.width / 2 + (col - 3.5 + 0.3) * pitch, canvas.height / 2 + (row - 3.5) * pitch];
    const [red = 0, green = 0, blue = 0] = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
    return red < 45 || blue >= red ? "." : green > red / 2 ? "A" : "B";
  };
  // The two rows above the board hold the next disc, which blinks.
  return [2, 3, 4, 5, 6, 7].map((row) => [0, 1, 2, 3, 4, 5, 6].map((col) => led(col, row)).join(""));
}

class Player {
  /** @param {import("./webdriver.js").Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  /**
   * Calls a function in the page. It fails if the page has had an error.
   * @template T
   * @param {(...words: string[]) => T} read
   * @param {string[]} args
   * @returns {Promise<T>}
   */
  async evaluate(read, ...args) {
    const script = `return [document.documentElement.dataset.faults, (${read})(...arguments)]`;
    const [faults, value] = await this.browser.send("execute", { script, args });
    assert.equal(faults, "");
    return value;
  }

  /** @param {string} selector */
  text(selector) {
    return this.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector);
  }

  /** @param {string} url */
  async open(url) {
    await this.browser.send("resize", { width: 1366, height: 860 });
    await this.browser.send("navigate", { url });
  }

  /** @param {string} xpath of an element, which may not be there yet */
  async click(xpath) {
    /** @param {string} it */
    const exists = (it) => document.evaluate(it, document, null, XPathResult.BOOLEAN_TYPE).booleanValue;
    await eventually(async () => ({ [xpath]: await this.evaluate(exists, xpath) }), { [xpath]: true });
    const [id] = Object.values(await this.browser.send("find", { using: "xpath", value: xpath }));
    await this.browser.send("click", { id });
  }

  /** @param {string} keys one character for each */
  async press(keys) {
    const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await this.browser.send("act", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** @param {string[]} rows the lowest rows of the board, both as text and on the LEDs */
  async sees(rows) {
    const board = [...Array(6 - rows.length).fill("......."), ...rows];
    // A click would open this too, but would take the focus from the console.
    await this.evaluate(() => document.getElementById("as-text")?.setAttribute("open", ""));
    await eventually(async () => (await this.text("#symbols")).split("\n"), board);
    await eventually(() => this.evaluate(readLeds), board);
    // A falling disc reaches its place a moment before the turn passes.
    const discs = rows.join("").replaceAll(".", "").length;
    await eventually(() => this.text(".line.selected .words"), `Player ${(discs % 2) + 1}`);
  }

  /** @param {typeof MOVES} moves */
  async play(moves) {
    for (const [keys, rows] of moves) {
      await this.press(keys);
      await this.sees(rows);
    }
  }

  /** @param {number} played the number of moves that the game must have */
  async resume(played) {
    await this.click("//button[span='Connect-4' and span='unfinished']");
    for (const choice of ["Connect-4", "Go on"]) {
      await eventually(() => this.text(".line.selected .words"), choice);
      await this.press(SPACE);
    }
    await this.sees(MOVES[played - 1]?.[1] ?? []);
  }

  /** @param {string} name */
  async screenshot(name) {
    const folder = path.join(TARGET, "web-screenshots");
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, `${name}.png`), await this.browser.send("screenshot"), "base64");
  }
}

const BROWSERS = [
  { name: "Firefox", start: firefox, keepsProfile: true },
  { name: "WebKit", start: webkit, keepsProfile: false },
];

for (const { name, start, keepsProfile } of BROWSERS) {
  const title = `in ${name}, Connect-4 is played by keys and resumed after a reload${keepsProfile ? " and a restart" : ""}`;
  test(title, { timeout: 300_000 }, async (t) => {
    const desktop = await Desktop.start(t);
    const file = path.join(desktop.home, "index.html");
    const page = readFileSync(PAGE_FILE, "utf8");
    writeFileSync(file, page.replace("</title>", `</title><script>(${recordFaults})()</script>`));
    const address = pathToFileURL(file).href;

    const player = new Player(await start(desktop));
    t.diagnostic(`${name} ${player.browser.version}`);
    await player.open(`${address}#game=connect4&seed=1&set=b%3Dhuman&v=1`);
    await player.click("//option[@value='8x8-rgb']");
    // This keeps the machine's speakers silent, and gives the focus back to the console.
    await player.click("//button[@id='sound']");
    await player.sees([]);
    await player.play(MOVES.slice(0, 4));

    await player.browser.send("refresh");
    await player.resume(4);
    await player.play(MOVES.slice(4, 5));

    if (keepsProfile) {
      await player.browser.quit();
      player.browser = await start(desktop);
      await player.open(address);
      await player.resume(5);
    }
    await player.play(MOVES.slice(5));
    await player.screenshot(`${name.toLowerCase()}-resumed`);
    await player.browser.quit();
  });
}
