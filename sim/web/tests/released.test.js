// The files in released/ hold what the page of release 0c7ba6d wrote, and the boards that it then
// showed. Every later page must open them whole, so they are never edited.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, profile } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** @param {string} name */
const fixture = (name) => JSON.parse(readFileSync(new URL(`released/${name}.json`, import.meta.url), "utf8"));

/** @type {Record<string, { link: string, title: string, panel: string, board: string[], drafts: object }>} */
const LINKS = fixture("links");
/** @type {{ storage: Record<string, string>, boards: Record<string, string[]> }} */
const { storage: STORAGE, boards: BOARDS } = fixture("storage");

/** @param {Record<string, string>} storage */
const draftsIn = (storage) => Object.entries(storage).filter(([key]) => key.startsWith("dot64/1/draft/"));

/**
 * Returns the fields of a link except its files, whose compressed form depends on the browser.
 * @param {string} link
 */
const fieldsOf = (link) => [...new URLSearchParams(link)].filter(([name]) => name !== "files");

for (const [name, { link, title, panel, board, drafts }] of Object.entries(LINKS)) {
  test(`a released link opens whole: ${name}`, async (t) => {
    const tab = await (await profile(browser, t)).open(link);
    assert.deepEqual(await tab.board(), board);
    assert.deepEqual([await tab.text("#title"), await tab.page.locator("#panel").inputValue()], [title, panel]);
    assert.deepEqual([await tab.text("#alerts p"), await tab.text("#notices")], ["", ""]);
    assert.deepEqual(Object.fromEntries(draftsIn(await tab.stored())), drafts);
    assert.deepEqual(fieldsOf(await tab.link()), fieldsOf(link));
  });
}

/** @param {import("node:test").TestContext} t */
async function openWithReleasedStorage(t) {
  const tab = await (await profile(browser, t)).open();
  await tab.page.evaluate((storage) => void Object.assign(localStorage, storage), STORAGE);
  await tab.reload();
  assert.deepEqual([await tab.text("#alerts p"), await tab.text("#notices")], ["", ""]);
  return tab;
}

test("released storage keeps its panel, sound, settings and record", async (t) => {
  const tab = await openWithReleasedStorage(t);
  assert.equal(await tab.page.locator("#panel").inputValue(), "16x16-rgb");
  assert.equal(await tab.page.locator("#sound").getAttribute("aria-pressed"), "false");
  const settings = {
    Snake: { Edges: "wrap", Speed: "7", Height: "15", Width: "16" },
    "Pac-Man": { Map: "ring" },
    Robots: { Terrain: "wall", "Robot 2": "shy", "Robot 3": "gold", "Robot 4": "none" },
  };
  for (const [game, values] of Object.entries(settings)) {
    await tab.select(game);
    await tab.press("x");
    for (const [label, value] of Object.entries(values)) assert.equal(await tab.value(label), value, label);
    await tab.press("Escape");
  }
  await tab.select("Pac-Man");
  await tab.press("v");
  assert.match(await tab.text("#lines"), /^Dots: spaced, map: ring/);
  assert.deepEqual(await tab.places(), ["1 --- 2"]);
  assert.deepEqual(await tab.stored(), STORAGE);
});

test("released storage keeps its unfinished games", async (t) => {
  const tab = await openWithReleasedStorage(t);
  for (const [game, board] of Object.entries(BOARDS)) {
    assert.equal(await tab.value(game), "unfinished");
    await tab.select(game);
    await tab.press("Space Space", 10);
    assert.deepEqual(await tab.board(), board);
    await tab.press("Escape");
  }
});

test("released storage keeps a draft of every kind, and a broken one", async (t) => {
  const tab = await openWithReleasedStorage(t);
  await tab.click("Editor");
  const drafts = draftsIn(STORAGE).map(([key, text]) => [...key.split("/").slice(-2), text]);
  assert.deepEqual((await tab.draftNames()).sort(), drafts.map(([kind, path]) => `${path} (${kind})`).sort());
  for (const [, path = "", text] of drafts) {
    await tab.page.locator("#drafts").selectOption(path);
    assert.equal(await tab.page.locator("#text").inputValue(), text);
    assert.match(await tab.text("#problems"), path === "broken.txt" ? /^Line 1: / : /^No problems/);
  }
  assert.deepEqual(await tab.stored(), STORAGE);
});
