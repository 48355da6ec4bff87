// Helpers that drive the page from `sim/web/build` in real Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const TARGET = fileURLToPath(new URL("../../../target", import.meta.url));
export const PAGE_FILE = path.join(TARGET, "web", "index.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;

/** @typedef {import("playwright-core").BrowserContextOptions} Device */
/** @type {Device} */
export const DESKTOP = { viewport: { width: 1366, height: 768 } };
/** @type {Device} */
export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
/** @type {Device} */
export const SIDEWAYS = { ...PHONE, viewport: { width: 750, height: 342 } };

export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath = process.env.CHROMIUM ?? folders.map((it) => path.join(it, "chromium")).find(existsSync);
  assert(executablePath, "put chromium on the PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Runs `dot64-sim`, and returns what it prints.
 * @param {string[]} words
 */
export function simulator(...words) {
  return String(execFileSync(path.join(TARGET, "debug", "dot64-sim"), words, { stdio: "pipe" }));
}

/**
 * Runs `dot64-sim run`, and returns its results.
 * @param {string[]} words
 * @returns {{ board: string[], winners: number[] }[]}
 */
export function simulate(...words) {
  return simulator("run", ...words)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Makes a browser profile whose clock advances only through `ticks`. The test fails if one of its
 * pages has an error, or requests any other resource.
 * @param {import("playwright-core").Browser} browser
 * @param {import("node:test").TestContext} test
 * @param {Device} device
 */
export async function profile(browser, test, device = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (it) => it.isNavigationRequest() || /^(blob|data):/.test(it.url()) || faults.push(it.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.clock.install({ time: 0 });
  await context.clock.pauseAt(1_000_000);
  const open = async (link = "", address = PAGE) => {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(link ? `${address}#${link}` : address);
    return tab.ready();
  };
  return { context, faults, open };
}

export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {number} count */
  async ticks(count) {
    await this.page.clock.runFor(Math.ceil((count * 1000) / 60));
  }

  /** @param {() => Promise<unknown>} condition */
  async until(condition) {
    for (let tries = 0; !(await condition()); tries++) {
      assert(tries < 1000, `timed out waiting for ${condition}`);
      await this.ticks(2);
    }
  }

  async ready() {
    await this.until(() => this.page.evaluate(() => Number(document.querySelector("canvas")?.width) > 0));
    await this.until(() => this.text("#title"));
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** @param {string} keys with spaces between them; each is followed by `ticks` */
  async press(keys, ticks = 3) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.ticks(ticks);
    }
  }

  /** @param {string} name of a button */
  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.ticks(3);
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  /** @param {string} words the text of a line */
  value(words) {
    return this.text(`.line:has(.words:text-is("${words}")) .value`);
  }

  /** The rows of the table of high scores, each as its cells with spaces between them. */
  places() {
    const rows = this.page.getByRole("table", { name: "High scores" }).locator("tbody tr");
    return rows.evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent).join(" ")));
  }

  async board() {
    await this.page.locator("#as-text").evaluate((details) => details.setAttribute("open", ""));
    await this.ticks(2);
    return (await this.text("#symbols")).split("\n");
  }

  /** Reads the centre of each LED on the canvas: `.` for dark, and otherwise the strongest of r, g and b. */
  leds(cols = 8, rows = 8) {
    return this.page.locator("#matrix").evaluate(
      (/** @type {HTMLCanvasElement} */ canvas, { cols, rows }) => {
        const pitch = Math.floor(Math.min(canvas.width / (cols + 1), canvas.height / (rows + 1)));
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        copy?.drawImage(canvas, 0, 0);
        /** @type {(col: number, row: number) => string | undefined} */
        const led = (col, row) => {
          const x = canvas.width / 2 + (col - (cols - 1) / 2) * pitch;
          const y = canvas.height / 2 + (row - (rows - 1) / 2) * pitch;
          const light = [...(copy?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [])];
          return Math.max(...light) < 45 ? "." : "rgb"[light.indexOf(Math.max(...light))];
        };
        return Array.from({ length: rows }, (_, row) =>
          Array.from({ length: cols }, (_, col) => led(col, row)).join(""),
        );
      },
      { cols, rows },
    );
  }

  /** @param {string} text for the editor */
  async write(text) {
    await this.page.locator("#text").fill(text);
    await this.ticks(25);
  }

  /** @param {string} sample such as `program/hunter` */
  async newDraft(sample) {
    if (await this.page.locator("#editor").isHidden()) await this.click("Editor");
    await this.page.locator("#sample").selectOption(sample);
    await this.click("New draft");
  }

  /** @param {string} path of the draft to show */
  async chooseDraft(path) {
    await this.page.locator("#drafts").selectOption(path);
    await this.ticks(3);
  }

  /** @param {string} name the new name of the draft in the editor */
  async rename(name) {
    this.page.once("dialog", (dialog) => dialog.accept(name));
    await this.click("Rename");
  }

  async deleteDraft() {
    this.page.once("dialog", (dialog) => dialog.accept());
    await this.click("Delete");
  }

  /**
   * Gives files to the editor, and waits until it has dealt with them.
   * @param {Record<string, string | Buffer>} files by name
   */
  async openFiles(files) {
    if (await this.page.locator("#editor").isHidden()) await this.click("Editor");
    const input = this.page.locator("#file");
    const chosen = Object.entries(files);
    await input.setInputFiles(chosen.map(([name, it]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(it) })));
    await this.until(async () => (await input.inputValue()) === "");
    await this.ticks(3);
  }

  /** @param {Record<string, string>} levels by the name of their setting, such as `robot-2` */
  async chooseLevels(levels) {
    for (const [name, level] of Object.entries(levels)) await this.page.locator(`#level-${name}`).selectOption(level);
    await this.ticks(3);
  }

  /** @returns {Promise<Record<string, number>>} each robot's wins in 200 fights */
  async fight() {
    await this.click("Run 200 fights");
    await this.page.locator("#wins:not(.stale)").waitFor();
    await this.page.locator("#progress").waitFor({ state: "hidden" });
    const wins = await this.page.locator("#standings td:first-of-type").allTextContents();
    const names = await this.page.locator("#standings th").allTextContents();
    return Object.fromEntries(names.map((name, side) => [name, parseInt(wins[side] ?? "")]));
  }

  draftNames() {
    return this.page.locator("#drafts option").allTextContents();
  }

  /** @param {string} words the text of the line to select with the arrow keys */
  async select(words) {
    await this.page.locator("#screen").focus();
    for (let presses = 0; (await this.text("button.line.selected .words")) !== words; presses++) {
      assert(presses < 40, `there is no line ${words}`);
      await this.press("ArrowDown");
    }
  }

  /** @returns {Promise<Record<string, string>>} all of the browser's local storage */
  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** Clicks Link, and returns the part of the address after the #. */
  async link() {
    await this.click("Link");
    await this.page.locator("#link").waitFor();
    const address = await this.page.locator("#address").inputValue();
    await this.click("Close");
    return address.slice(address.indexOf("#") + 1);
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.page.screenshot({ path: path.join(TARGET, "web-screenshots", `${name}.png`) });
  }
}
