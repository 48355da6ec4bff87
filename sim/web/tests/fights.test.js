// Tests which robots fight in the editor, and in which arena.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { readLink } from "../page/link-format.js";
import { launch, profile, simulate } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** @typedef {import("./support.js").Tab} Tab */

/**
 * Returns each robot's wins according to `dot64-sim run`.
 * @param {string[]} settings as `--set` takes them
 */
function winsOfRun(...settings) {
  const fights = simulate("robots", "--runs", "200", ...settings.flatMap((it) => ["--set", it]));
  return [0, 1].map((side) => fights.filter(({ winners }) => winners.includes(side)).length);
}

const DUEL = ["robot-1=gold", "robot-2=silver", "robot-3=none", "robot-4=none"];

/**
 * Makes the drafts my-gold and my-silver fight each other, and shows the first in the editor.
 * @param {Tab} tab
 */
async function setUpDuel(tab) {
  await tab.newDraft("program/silver");
  await tab.newDraft("program/gold");
  await tab.chooseLevels({ "robot-2": "my-silver", "robot-3": "none", "robot-4": "none" });
  return tab;
}

/**
 * Checks that the fight on screen, the editor's lists and a link all have the same robots.
 * @param {Tab} tab
 */
async function robots(tab) {
  const onShow = (await tab.page.locator(".line:has(meter:visible) .words").allTextContents()).map(
    (it) => it.split(" ")[0],
  );
  const listed = await tab.page.locator("[id^=level-robot] option:checked").allTextContents();
  assert.deepEqual(
    listed.filter((name) => name !== "none"),
    onShow,
  );
  const linked = (await readLink(await tab.link())).files.map(({ level }) => level);
  const drafts = (await tab.draftNames()).map((name) => name.split(".")[0]);
  assert.deepEqual(linked.sort(), onShow.filter((name) => drafts.includes(name)).sort());
  return onShow;
}

test("on 16x16, the fights have the arena of `run`, and the table says so", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.page.locator("#panel").selectOption("16x16");
  await setUpDuel(tab);
  assert.deepEqual(Object.values(await tab.fight()), winsOfRun(...DUEL));
  assert.match(await tab.text("#fought"), /^200 fights with height 20, width 30: /);
  assert.equal((await tab.board()).length, 11);

  const other = await (await profile(browser, t)).open(await tab.link());
  assert.deepEqual(Object.values(await other.fight()), winsOfRun(...DUEL));
});

test("choosing a terrain on 16x16 saves the terrain and no arena", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.page.locator("#panel").selectOption("16x16");
  await tab.newDraft("program/gold");
  await tab.chooseLevels({ terrain: "pillars" });
  const saved = Object.entries(await tab.stored()).filter(([key]) => key.includes("/setting/robots/"));
  assert.deepEqual(saved, [["dot64/1/setting/robots/terrain", "pillars"]]);
  await tab.page.locator("#panel").selectOption("8x8");
  await tab.click("Play it");
  assert.equal((await tab.board()).length, 20);
});

test("on 16x16, all of a terrain's draft is on the board", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.page.locator("#panel").selectOption("16x16");
  await tab.newDraft("terrain/open");
  await tab.write(`##${"_".repeat(28)}\n${`${"_".repeat(30)}\n`.repeat(19)}`);
  assert.match((await tab.board())[0] ?? "", /^##.{28}$/);
});

test("with positions=pick, the fights start at random places, and keep the other settings", async (t) => {
  const tab = await (await profile(browser, t)).open("game=robots&set=positions%3Dpick&set=energy%3D2000&v=1");
  await setUpDuel(tab);
  assert.deepEqual(Object.values(await tab.fight()), winsOfRun(...DUEL, "energy=2000"));
  assert.match(await tab.text("#fought"), /^200 fights with energy 2000, positions random: /);
  assert.match(await tab.text("#lines"), /to place/);
});

test("a deleted robot leaves the fight, the lists, links and the saved settings", async (t) => {
  const tab = await setUpDuel(await (await profile(browser, t)).open());
  await tab.chooseDraft("my-silver.rbt");
  await tab.ticks(60);
  await tab.deleteDraft();
  assert.deepEqual(await robots(tab), ["my-gold", "sapper"]);
  assert.doesNotMatch(await tab.text("#levels option"), /my-silver/);
  assert.deepEqual(Object.keys(await tab.fight()), ["my-gold", "sapper"]);
  await tab.reload();
  assert.equal(await tab.text("#notices"), "");
});

test("a deleted robot does not come back with a fight that was left for the menu", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.newDraft("program/gold");
  await tab.ticks(60);
  await tab.page.locator("#screen").focus();
  await tab.press("Escape");
  await tab.deleteDraft();
  await tab.select("Robots");
  await tab.press("Space Space");
  assert.match(await tab.text(".line.selected .words"), /^gunner /);
});

test("a robot that another tab renames keeps its place, and one that it deletes leaves", async (t) => {
  const { open } = await profile(browser, t);
  const [tab, other] = [await setUpDuel(await open()), await open()];
  await other.click("Editor");
  await other.chooseDraft("my-silver.rbt");
  await other.rename("rival");
  await tab.until(async () => (await tab.draftNames()).join() === "my-gold.rbt (program),rival.rbt (program)");
  await tab.ticks(3);
  assert.deepEqual(await robots(tab), ["my-gold", "rival"]);
  assert.equal((await tab.stored())["dot64/1/setting/robots/robot-2"], "rival");
  await other.deleteDraft();
  await tab.until(async () => (await tab.draftNames()).length === 1);
  await tab.ticks(3);
  assert.deepEqual(await robots(tab), ["my-gold", "sapper"]);
});

test("a renamed Robot 2 stays Robot 2, also after a reload, and its old name is gone", async (t) => {
  const tab = await setUpDuel(await (await profile(browser, t)).open());
  await tab.chooseDraft("my-silver.rbt");
  await tab.rename("rival");
  assert.deepEqual(await robots(tab), ["my-gold", "rival"]);
  assert.doesNotMatch(await tab.text("#levels option"), /my-silver/);
  await tab.reload();
  assert.equal(await tab.text("#notices"), "");
  await tab.click("Editor");
  await tab.click("Play it");
  assert.deepEqual(await robots(tab), ["my-gold", "rival"]);
});

test("a broken rival is named, and stops the fights and Link until it is mended", async (t) => {
  const tab = await setUpDuel(await (await profile(browser, t)).open());
  await tab.chooseDraft("my-silver.rbt");
  const text = await tab.page.locator("#text").inputValue();
  await tab.write("; Broken\nXX\n");
  await tab.chooseDraft("my-gold.rbt");
  assert.match(await tab.text("#problems"), /^my-silver\.rbt:2: 'XX' cannot be/);
  assert(await tab.page.locator("#fight").isDisabled());
  await tab.screenshot("desktop-editor-broken-rival");
  await tab.click("Link");
  assert.match(await tab.text("#alerts p"), /my-silver\.rbt has a mistake/);
  await tab.click("OK");

  await tab.page.locator("#problems button").click();
  assert.match(await tab.text("#problems"), /^Line 2: /);
  await tab.rename("rival");
  await tab.write(text);
  assert.deepEqual(await robots(tab), ["my-gold", "rival"]);
  assert.deepEqual(Object.values(await tab.fight()), winsOfRun(...DUEL));
});

test("a rival that is mended after a reload has its place again", async (t) => {
  const tab = await setUpDuel(await (await profile(browser, t)).open());
  await tab.chooseDraft("my-silver.rbt");
  const text = await tab.page.locator("#text").inputValue();
  await tab.write("; Broken\nXX\n");
  await tab.reload();
  await tab.click("Editor");
  await tab.click("Play it");
  await tab.chooseDraft("my-silver.rbt");
  await tab.write(text);
  assert.deepEqual(await robots(tab), ["my-gold", "my-silver"]);
});
