// Tests the page of the example Sokoban, which `.ci/web` builds and names in DOT64_SOKOBAN_PAGE.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, profile } from "./support.js";

const PAGE = pathToFileURL(process.env.DOT64_SOKOBAN_PAGE ?? "").href;

const browser = await launch();
after(() => browser.close());

test("Sokoban's memory, its level and its unfinished game survive closing the tab", async (t) => {
  const { open } = await profile(browser, t);
  const first = await open("", PAGE);
  await first.press("Space ArrowRight ArrowRight ArrowRight", 10);
  await first.until(async () => (await first.text("main")).includes("Win 1"));
  await first.page.close();

  const second = await open("", PAGE);
  await second.press("Space", 10);
  assert.deepEqual(await second.board(), [",,,,,,", ",....,", ",.+..,", ",#,.-,", ",,,,,,"]);
  await second.press("ArrowUp ArrowRight", 10);
  await second.page.close();

  const third = await open("", PAGE);
  assert.equal(await third.value("Sokoban"), "unfinished");
  await third.press("Space Space", 10);
  assert.deepEqual(await third.board(), [",,,,,,", ",....,", ",.#+.,", ",.,.-,", ",,,,,,"]);
  await third.press("ArrowRight ArrowUp ArrowRight ArrowDown", 10);
  await third.until(async () => (await third.text("main")).includes("Win 2"));
  assert.equal((await third.stored())["dot64/1/memory/sokoban"], "dot64 memory 1\nsolved=2\n");
  await third.screenshot("sokoban");
});
