// Tests the editor in the page of the Sokoban example, which `.ci/web` builds and names in
// DOT64_SOKOBAN_PAGE.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, profile } from "./support.js";

const PAGE = pathToFileURL(process.env.DOT64_SOKOBAN_PAGE ?? "").href;
const TWO_LEVELS = "; <b>Mine</b>\n#####\n#@$.#\n#####\n\n######\n#.$ @#\n######\n";

const browser = await launch();
after(() => browser.close());

/** @param {import("./support.js").Tab} tab */
const chosenLevel = (tab) => tab.page.locator("#level-level").inputValue();

test("a draft of a user's game has a reference, marks its errors, and plays the level being edited", async (t) => {
  const tab = await (await profile(browser, t)).open("game=sokoban", PAGE);
  await tab.click("Editor");
  await tab.click("New draft");
  assert.deepEqual(await tab.draftNames(), ["my-levels.txt (sokoban level)"]);
  const reference = await tab.page.locator("#reference").innerText();
  assert.match(reference, /Push every box[^]*made of spaces and # @ \$ \.[^]*# wall[^]*blank line between two levels/);
  await tab.screenshot("own-levels");

  await tab.write(TWO_LEVELS);
  assert.deepEqual([await tab.text("#problems"), await chosenLevel(tab)], ["No problems.", "my-levels"]);
  await tab.chooseLevels({ level: "my-levels:2" });
  await tab.click("Play it");
  await tab.press("ArrowLeft", 10);
  assert.equal(await tab.value("Score"), "1");
  await tab.write(TWO_LEVELS.replace("#.$ @#", "#.$?@#"));
  assert.match(await tab.text("#problems"), /^Line 7: unknown character '\?'.* \(level 2, column 4\)$/);
  await tab.screenshot("own-levels-error");
  await tab.write(TWO_LEVELS.replace("#.$ @#", "#.$@ #"));
  assert.deepEqual([await tab.value("Level"), await tab.value("Score")], ["2", "0"]);
  await tab.write(TWO_LEVELS.replace("#.$ @#", "#.$@ #").replace("#@$.#", "#.$@#"));
  assert.deepEqual([await tab.value("Level"), await chosenLevel(tab)], ["1", "my-levels"]);
});

test("an opened collection is played in order, and its progress outlasts a reload", async (t) => {
  const tab = await (await profile(browser, t)).open("", PAGE);
  await tab.openFiles({ "set.xsb": `\ufeffTitle: A set\n\n${TWO_LEVELS}`.replaceAll("\n", "\r\n") });
  assert.deepEqual(await tab.draftNames(), ["set.txt (sokoban level)"]);
  await tab.click("Play it");
  await tab.press("ArrowRight", 10);
  await tab.until(async () => (await chosenLevel(tab)) === "set:2");
  await tab.ticks(120);
  await tab.reload();
  await tab.press("Space", 10);
  assert.deepEqual([await tab.value("Level"), (await tab.board())[1]?.length], ["2", 6]);
});

test("a link carries a draft and its chosen level to another browser", async (t) => {
  const author = await (await profile(browser, t)).open("", PAGE);
  await author.openFiles({ "gift.txt": TWO_LEVELS });
  await author.chooseLevels({ level: "gift:2" });
  const friend = await (await profile(browser, t)).open(await author.link(), PAGE);
  await friend.until(async () => (await friend.value("Level")) === "2");
  assert.equal(await friend.page.locator("#text").inputValue(), TWO_LEVELS);
  assert.equal((await friend.stored())["dot64/1/draft/sokoban level/gift.txt"], TWO_LEVELS);
});
