// Tests the starter crate's page, which `.ci/web` builds and names in DOT64_OWN_PAGE. Its game
// panics on B.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, profile } from "./support.js";

const browser = await launch();
after(() => browser.close());

test("a user's own game plays in its page, and its panic is shown with its line", async (t) => {
  const { faults, open } = await profile(browser, t);
  const tab = await open("", pathToFileURL(process.env.DOT64_OWN_PAGE ?? "").href);
  assert.deepEqual([await tab.page.title(), await tab.text(".line.selected .words")], ["my-game", "My game"]);
  await tab.press("Space");
  await tab.until(async () => (await tab.text("#banner")) === "");
  await tab.ticks(60);
  assert.equal((await tab.leds())[7], "....r...");
  await tab.press("ArrowLeft");
  assert.equal((await tab.leds())[7], "...r....");

  await tab.press("x");
  assert.match(await tab.text("#alerts p"), /The console has stopped: panicked at src\/main\.rs:\d+:\d+:\non purpose/);
  assert.match(faults.splice(0).join(), /on purpose/);
});
