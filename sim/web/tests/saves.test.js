import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, launch, profile } from "./support.js";

const browser = await launch();
after(() => browser.close());

const PACMAN = "game=pacman&seed=1&v=1";

/**
 * Plays Pac-Man until it reaches this score, and then leaves the game.
 * @param {import("./support.js").Tab} tab
 * @param {number} score
 */
async function eat(tab, score) {
  await tab.until(async () => (await tab.text("#banner")) === "");
  const keys = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
  for (let turn = 0; Number(await tab.value("Score")) < score; turn++) {
    assert(turn < 200);
    await tab.press(keys[Math.floor(turn / 8) % 4] ?? "", 4);
  }
  await tab.press("Escape");
}

test("records, settings and an unfinished game survive a reload", async (t) => {
  const tab = await (await profile(browser, t)).open(PACMAN);
  await eat(tab, 2);
  await tab.page.locator("#panel").selectOption("8x8-rgb");
  await tab.click("Sound");
  await tab.page.goto(`${tab.page.url()}#game=connect4`);
  await tab.until(async () => (await tab.text("#title")) === "Connect-4");
  await tab.press("Space");
  await tab.until(async () => (await tab.board()).join("").replaceAll(".", "").length === 2);
  await tab.ticks(60);
  const board = await tab.board();

  await tab.reload();
  assert.equal(await tab.page.locator("#panel").inputValue(), "8x8-rgb");
  assert.equal(await tab.page.locator("#sound").getAttribute("aria-pressed"), "false");
  assert.equal((await tab.stored())["dot64/2/record/pacman/standard"], "2");
  assert.equal(await tab.value("Connect-4"), "unfinished");
  await tab.press("ArrowDown Space Space", 10);
  assert.deepEqual(await tab.board(), board);
});

/**
 * Plays one move of ComboColor, and waits for the computer's reply.
 * @param {import("./support.js").Tab} tab
 */
async function move(tab) {
  await tab.page.locator("#screen").focus();
  // Each of the two moves is followed by a sum that scrolls by.
  await tab.press("Space", 600);
}

const JOURNAL = "dot64/1/unfinished/combocolor";
/** @type {Record<string, (tab: import("./support.js").Tab) => Promise<void>>} */
const WAYS_TO_A_BOARD = {
  "a new draft": (tab) => tab.newDraft("board/moat"),
  "Play it": (tab) => tab.click("Play it"),
  typing: async (tab) => tab.write(`# Mine\n${await tab.page.locator("#text").inputValue()}`),
  "a file": async (tab) => tab.openFiles({ "other.txt": await tab.page.locator("#text").inputValue() }),
  renaming: (tab) => tab.rename("other"),
};

for (const [way, start] of Object.entries(WAYS_TO_A_BOARD)) {
  test(`${way} asks before it replaces an unfinished game, also after a reload`, async (t) => {
    for (const reloads of [false, true]) {
      const tab = await (await profile(browser, t)).open();
      await tab.newDraft("board/heart");
      await move(tab);
      const [board, journal] = [await tab.board(), (await tab.stored())[JOURNAL]];
      assert.match(journal ?? "", /^moves \S+ \S+$/m);
      if (reloads) await tab.reload().then(() => tab.click("Editor"));
      await start(tab);
      assert.match(await tab.text("#lines"), /You have an unfinished game/);
      await tab.select("Go on");
      await tab.press("Space", 10);
      assert.deepEqual([await tab.board(), (await tab.stored())[JOURNAL]], [board, journal]);
    }
  });
}

test("on a phone, the question is in sight with the pad that answers it", async (t) => {
  const tab = await (await profile(browser, t, PHONE)).open("game=combocolor");
  await move(tab);
  await tab.newDraft("board/heart");
  await tab.click("Play it");
  await tab.screenshot("phone-question");
  const question = tab.page.locator("#device").getByText("You have an unfinished game.");
  assert(Number((await question.boundingBox())?.y) >= 0);
  await tab.page.locator("[data-button=a]").tap();
  await tab.ticks(3);
  assert.equal(await tab.text("#question"), "");
});

test("once a new game is chosen on a draft, typing goes on without questions", async (t) => {
  const tab = await (await profile(browser, t)).open("game=combocolor");
  await move(tab);
  await tab.newDraft("board/heart");
  await tab.select("New game");
  await tab.press("Space");
  const text = `# Mine\n${await tab.page.locator("#text").inputValue()}`;
  await tab.write(text);
  assert.deepEqual(await tab.board(), text.trim().split("\n").slice(2));
});

test("a map's draft asks before it replaces a game of Pac-Man, and a world's never asks", async (t) => {
  const tab = await (await profile(browser, t)).open(PACMAN);
  await eat(tab, 2);
  await tab.newDraft("map/bricks");
  assert.match(await tab.text("#lines"), /You have an unfinished game/);
  for (const sample of ["world/rain", "world/comets"]) {
    await tab.newDraft(sample);
    await tab.ticks(60);
    assert(Number(await tab.value("Step")) > 0);
  }
});

for (const isGranted of [true, false]) {
  test(`persistent storage is asked for once there is something to keep, and is ${isGranted ? "granted" : "refused"}`, async (t) => {
    const { context, open } = await profile(browser, t);
    await context.addInitScript((isGranted) => {
      if (!navigator.storage) return;
      navigator.storage.persist = () => {
        window.name += "asked";
        return Promise.resolve(isGranted);
      };
    }, isGranted);
    const [writer, player] = [await open(), await open(PACMAN)];
    /** @param {import("./support.js").Tab} tab */
    const requests = (tab) => tab.page.evaluate(() => window.name);
    assert.deepEqual([await requests(writer), await requests(player)], ["", ""]);
    await eat(player, 1);
    assert.equal(await requests(player), "asked");
    await writer.newDraft("world/life");
    await writer.newDraft("world/rain");
    assert.equal(await requests(writer), "asked");
    assert.equal(await writer.page.getByText("may erase your drafts").isHidden(), isGranted);
  });
}

test("what version 1 stored opens whole", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.page.evaluate(() =>
    Object.assign(localStorage, {
      "dot64/1/record/pacman/map=mine #00000000": "3",
      "dot64/1/record/snake/speed=9": "12",
      "dot64/1/record/snake/standard": "not a number",
      "dot64/1/setting/snake/speed": "9",
      "dot64/1/setting/pacman/map": "mine",
      "dot64/1/draft/map/mine.map": "P  G\n",
      "dot64/1/draft/of-another-game/theirs.txt": "kept",
    }),
  );
  const before = await tab.stored();
  await tab.reload();
  assert.deepEqual([await tab.value("Snake"), await tab.text("#notices")], ["best 12", ""]);
  await tab.click("Editor");
  assert.deepEqual(await tab.draftNames(), ["mine.map (map)"]);
  assert.deepEqual(await tab.stored(), before);
});

/** @type {[string, typeof PHONE | undefined, (tab: import("./support.js").Tab) => Promise<void>][]} */
const WAYS_TO_INITIALS = [
  ["keys", undefined, (tab) => tab.press("s p ArrowDown ArrowRight x Backspace w Space")],
  [
    "a phone's field",
    PHONE,
    async (tab) => {
      await tab.page.locator("#typed").fill("<s>ow");
      await tab.page.locator("#typing button").click();
      await tab.ticks(3);
    },
  ],
];

for (const [way, device, enter] of WAYS_TO_INITIALS) {
  test(`a record of version 1 keeps its first place, above initials from ${way}`, async (t) => {
    const tab = await (await profile(browser, t, device)).open();
    const table = "record/drop/standard";
    await tab.page.evaluate((table) => localStorage.setItem(`dot64/1/${table}`, "100000"), table);
    await tab.reload();
    await tab.page.goto(`${tab.page.url()}#game=drop&seed=1&v=1`);
    await tab.until(async () => (await tab.text("#title")) === "Drop");
    await tab.until(async () => (await tab.press("Space", 40), (await tab.text("#banner")) === "Game over"));
    const score = await tab.value("Score");
    assert.deepEqual(await tab.places(), ["1 --- 100000", `2 --- ${score}`]);
    assert.equal((await tab.stored())[`dot64/2/${table}`], `100000; ${score}`);
    await tab.ticks(300);
    await tab.press("Space");
    await enter(tab);
    const stored = await tab.stored();
    assert.deepEqual([stored[`dot64/1/${table}`], stored[`dot64/2/${table}`]], [undefined, `100000; SOW ${score}`]);
    assert.deepEqual(await tab.places(), []);
  });
}

test("a stored draft with half of an emoji does not stop the page", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.page.evaluate(() => localStorage.setItem("dot64/1/draft/world/half.txt", "# \ud83d"));
  await tab.reload();
  await tab.click("Editor");
  assert.equal(await tab.page.locator("#text").inputValue(), "# \ufffd");
});

test("two tabs keep each other's scores, settings and drafts", async (t) => {
  const { open } = await profile(browser, t);
  const [first, second] = [await open(PACMAN), await open(PACMAN)];
  await eat(first, 3);
  await eat(second, 1);
  await first.click("Sound");
  await second.page.locator("#panel").selectOption("16x16");
  await first.newDraft("program/hunter");
  await second.click("Editor");
  await second.until(async () => (await second.draftNames()).length === 1);
  await second.newDraft("program/hunter");
  await first.until(async () => (await first.draftNames()).length === 2);
  await second.page.locator("#drafts").selectOption("my-hunter.rbt");
  await first.write("; Changed in the first tab");
  await second.until(async () => (await second.page.locator("#text").inputValue()).includes("first tab"));

  const all = await (await open()).stored();
  const keys = ["2/record/pacman/standard", "1/setting/console/sound", "1/setting/console/panel"];
  assert.deepEqual(
    keys.map((key) => all[`dot64/${key}`]),
    ["3; 1", "off", "16x16"],
  );
  assert.equal(all["dot64/1/draft/program/my-hunter.rbt"], "; Changed in the first tab");
  assert.match(all["dot64/1/draft/program/my-hunter-2.rbt"] ?? "", /PS/);
});

const REFUSALS = {
  refused: () =>
    void Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};

for (const [name, refuse] of Object.entries(REFUSALS)) {
  test(`where storage is ${name}, it says so once and plays on`, async (t) => {
    const { context, open } = await profile(browser, t);
    await context.addInitScript(refuse);
    const tab = await open(PACMAN);
    await eat(tab, 2);
    assert.match(await tab.text("#alerts p"), /^This browser refuses to store/);
    await tab.click("OK");
    await tab.newDraft("world/life");
    assert.deepEqual([await tab.text("#title"), await tab.text("#alerts p")], ["OSCAR", ""]);
  });
}
