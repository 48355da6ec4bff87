import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PAGE_FILE, PHONE, SIDEWAYS, launch, profile, simulate } from "./support.js";

const browser = await launch();
after(() => browser.close());

const TWO_PEOPLE = "game=connect4&seed=1&set=b%3Dhuman&v=1";
/** The LEDs of Connect-4 after a disc in the middle column and one to its left, without the hand. */
const TWO_DISCS = ["........", "........", "........", "........", "........", "..rr...."];

test("the page is under 700 KB compressed", () => {
  assert(gzipSync(readFileSync(PAGE_FILE)).length < 700_000);
});

test("Snake is played by keys, from the menu to its ending", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.screenshot("desktop-menu");
  await tab.press("x");
  await tab.page.getByRole("button", { name: "Edges" }).click();
  await tab.ticks(3);
  if ((await tab.value("Edges")) !== "walls") await tab.press("ArrowRight");
  await tab.press("Escape Space");
  assert.equal(await tab.text("#banner"), "Get ready");
  await tab.until(async () => (await tab.text("#banner")) === "");
  await tab.press("ArrowUp");
  await tab.until(async () => (await tab.board())[0]?.includes("H"));
  const lit = (await tab.board()).map((row) => row.replace(/[^.]/g, "r"));
  assert.deepEqual(await tab.leds(), lit);
  await tab.screenshot("desktop-snake");
  await tab.until(async () => (await tab.text("#banner")) === "Game over");
  assert.match(await tab.text("#spoken"), /^Snake\. Game over/);
});

/** What the keys at W, A, S, D, X and P of a QWERTY keyboard type. */
const LAYOUTS = { Russian: "цфывчз", "Russian with Caps Lock": "ЦФЫВЧЗ", Greek: "ςασδχπ", AZERTY: "zqsdxp" };

/**
 * Sends a key event through the DevTools protocol, because Playwright's own keyboard is always
 * QWERTY.
 * @param {import("./support.js").Tab} tab
 * @param {"keyDown" | "keyUp"} type
 * @param {string} place the letter that the key has on a QWERTY keyboard
 * @param {string | undefined} key what it types
 */
async function sendKey(tab, type, place, key) {
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.dispatchKeyEvent", { type, code: `Key${place}`, key });
  await session.detach();
}

/** @type {(tab: import("./support.js").Tab, place: string, key: string | undefined) => Promise<void>} */
const tapKey = async (tab, place, key) => {
  await sendKey(tab, "keyDown", place, key);
  await sendKey(tab, "keyUp", place, key);
  await tab.ticks(40);
};

for (const [name, layout] of Object.entries(LAYOUTS)) {
  test(`the letter keys play under the layout ${name}, and type their own letters in a name`, async (t) => {
    const tab = await (await profile(browser, t)).open();
    /** @param {string} place */
    const tap = (place) => tapKey(tab, place, layout["WASDXP".indexOf(place)]);
    for (const place of "SSWX") await tap(place);
    assert.equal(await tab.text("#title"), "Connect-4 settings");
    const line = tab.page.locator("button.line", { hasText: /name/i }).first();
    await tab.select(await line.locator(".words").innerText());
    await tab.press("Enter");
    for (const place of "WAX") await tap(place);
    assert.equal(await line.locator(".value").innerText(), `${layout[0]}${layout[1]}${layout[4]}_`);

    await tab.page.evaluate((link) => (location.hash = link), TWO_PEOPLE);
    await tab.until(() => tab.page.locator("#views").isVisible());
    for (const place of "AAD") await tap(place);
    await tab.press("Space", 60);
    assert.equal((await tab.board())[5], "..A....");
    await tap("P");
    assert.equal(await tab.text("#banner"), "Paused");
  });
}

test("a key that is marked with a button's letter is that button, wherever it lies", async (t) => {
  const tab = await (await profile(browser, t)).open(TWO_PEOPLE);
  // AZERTY has its A at the place of Q, and Dvorak its D at the place of H.
  for (const [place, key] of ["Qa", "Qa", "Hd"]) await tapKey(tab, place ?? "", key);
  await tab.press("Space", 60);
  assert.equal((await tab.board())[5], "..A....");
});

test("a dead key is the button in its position", async (t) => {
  const tab = await (await profile(browser, t)).open(TWO_PEOPLE);
  await tapKey(tab, "A", "Dead");
  await tab.press("Space", 60);
  assert.equal((await tab.board())[5], "..A....");
});

test("every game starts and lights every panel", async (t) => {
  const tab = await (await profile(browser, t)).open();
  const panels = await tab.page
    .locator("#panel option")
    .evaluateAll((all) => all.map((it) => it.getAttribute("value")));
  const titles = await tab.page.locator("button.line .words").allTextContents();
  assert.equal(titles.length, 17);
  for (const [index, title] of titles.slice(0, 16).entries()) {
    const panel = panels[index % panels.length] ?? "";
    await tab.page.locator("#panel").selectOption(panel);
    await tab.page.locator("button.line").nth(index).click();
    await tab.ticks(3);
    while (await tab.page.locator("#views").isHidden()) await tab.press("Enter");
    await tab.ticks(130);
    assert.equal(await tab.text("#title"), title);
    const [cols, rows] = panel.split("x").map((side) => parseInt(side));
    assert.match((await tab.leds(cols, rows)).join(""), panel.endsWith("rgb") ? /[rgb]/ : /^[.r]*r[.r]*$/, title);
    await tab.screenshot(`game-${title.toLowerCase()}-${panel}`);
    await tab.press("Escape");
  }
});

test("the mouse plays on the board, and on the keys below it", async (t) => {
  const tab = await (await profile(browser, t)).open(TWO_PEOPLE);
  await tab.page.locator("#board").click();
  await tab.ticks(60);
  assert.deepEqual(await tab.board(), simulate("connect4", "--set", "b=human", "--keys", "a")[0]?.board);
  await tab.click("U: undo");
  assert.deepEqual(await tab.board(), Array(6).fill("......."));
});

test("the wheel zooms a large board, and dragging moves it", async (t) => {
  const tab = await (await profile(browser, t)).open("game=schelling&seed=1&set=rows%3D40&set=cols%3D40&v=1");
  await tab.press("p");
  const pictures = new Set();
  const look = async () => {
    await tab.ticks(3);
    return pictures.add(
      await tab.page.locator("#board").evaluate((it) => /** @type {HTMLCanvasElement} */ (it).toDataURL()),
    ).size;
  };
  await tab.page.locator("#board").hover();
  assert.deepEqual([await look(), await look()], [1, 1]);
  await tab.page.mouse.wheel(0, -100);
  await tab.page.locator("#board.zoomed").waitFor();
  assert.equal(await look(), 2);
  await tab.page.mouse.down();
  await tab.page.mouse.move(600, 200, { steps: 3 });
  await tab.page.mouse.up();
  assert.equal(await look(), 3);
});

for (const [name, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`a phone held ${name} shows the whole pad, and plays by touch`, async (t) => {
    const tab = await (await profile(browser, t, device)).open(TWO_PEOPLE);
    const { width = 0, height = 0 } = device.viewport ?? {};
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), width);
    for (const control of await tab.page.locator("#device button, #screen").all()) {
      const box = await control.boundingBox();
      assert(box && Math.min(box.width, box.height) >= 44, JSON.stringify(box));
      assert(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, JSON.stringify(box));
    }
    for (const button of ["a", "left", "a"]) {
      await tab.page.locator(`[data-button=${button}]`).tap();
      await tab.ticks(60);
    }
    await tab.screenshot(`phone-${name}`);
    assert.deepEqual(await tab.board(), simulate("connect4", "--set", "b=human", "--keys", "a left a")[0]?.board);
    assert.deepEqual(
      (await tab.leds()).slice(2).map((row) => row.slice(0, 7) + "."),
      TWO_DISCS,
    );
  });
}

test("a name can be typed on a phone, and stays text", async (t) => {
  const tab = await (await profile(browser, t, PHONE)).open();
  await tab.press("ArrowDown x");
  const line = tab.page.locator("button.line", { hasText: /name/i }).first();
  while (await tab.page.locator("#typed").isHidden()) {
    await line.tap();
    await tab.ticks(3);
  }
  await tab.page.locator("#typed").fill("<b>Zoé");
  await tab.click("OK");
  assert.equal(await line.locator(".value").innerText(), "<b>Zoé");
});

test("a game pad plays, and a held direction repeats", async (t) => {
  const { context, open } = await profile(browser, t);
  await context.addInitScript(() => {
    const pad = (/** @type {number[]} */ down, /** @type {number[]} */ axes) =>
      /** @type {Gamepad} */ (
        /** @type {unknown} */ ({
          index: 0,
          axes,
          buttons: Array.from({ length: 17 }, (_, it) => ({ pressed: down.includes(it) })),
        })
      );
    navigator.getGamepads = () => [
      pad(.../** @type {[number[], number[]]} */ (JSON.parse(window.name || "[[], []]"))),
      null,
    ];
  });
  const tab = await open(TWO_PEOPLE);
  /** @type {(buttons: number[], axes: number[]) => Promise<void>} */
  const hold = async (buttons, axes) => {
    await tab.page.evaluate((state) => (window.name = state), JSON.stringify([buttons, axes]));
    await tab.ticks(40);
  };
  await hold([], [-0.9, 0.2]);
  await hold([0], [0, 0]);
  assert.equal((await tab.board())[5]?.search(/[^.]/), 0);
  await hold([9], [0, 0]);
  assert.equal(await tab.text("#banner"), "Paused");
});

test("Tab moves the focus, and Space then presses that control", async (t) => {
  const tab = await (await profile(browser, t)).open(TWO_PEOPLE);
  await tab.press("Shift+Tab Space");
  assert(await tab.page.locator("#editor").isVisible());
  assert.deepEqual(await tab.board(), Array(6).fill("......."));
});

test("Tab goes through every control, and the keys choose a panel", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.press("Shift+Tab Shift+Tab Shift+Tab Shift+Tab ArrowDown Tab");
  assert.equal(await tab.page.locator("#panel").inputValue(), "8x8-rgb");
  assert.equal(await tab.text(":focus"), "Sound");
});

test("at any size, no control spills out of the console or lies on another", async (t) => {
  const tab = await (await profile(browser, t, PHONE)).open();
  const sizes = "320x568 390x664 568x320 750x342 768x1024 820x1100 1024x600 1180x760 1366x650 1920x1080";
  for (const link of [TWO_PEOPLE, "game=robots&panel=32x8&v=1"]) {
    await tab.page.evaluate((link) => (location.hash = link), link);
    for (const size of sizes.split(" ")) {
      const [width = 0, height = 0] = size.split("x").map(Number);
      await tab.page.setViewportSize({ width, height });
      await tab.ticks(3);
      const faults = await tab.page.locator("#device").evaluate((device) => {
        const room = device.getBoundingClientRect();
        const parts = [...device.querySelectorAll("#screen, #cross, .actions button, .small button")];
        /** @param {Element} part */
        const isAmiss = (part) => {
          const { left, right, top, bottom } = part.getBoundingClientRect();
          const others = parts.filter((other) => other !== part).map((other) => other.getBoundingClientRect());
          const isCovered = others.some(
            (it) => it.left < right && left < it.right && it.top < bottom && top < it.bottom,
          );
          return isCovered || left < room.left || right > room.right || bottom > Math.min(room.bottom, innerHeight);
        };
        return parts.filter(isAmiss).map((part) => part.id || part.textContent);
      });
      assert.deepEqual(
        [faults, await tab.page.evaluate(() => document.documentElement.scrollWidth)],
        [[], width],
        size,
      );
    }
  }
});

test("a game that is chosen far down a phone's page brings the pad back", async (t) => {
  const tab = await (await profile(browser, t, PHONE)).open();
  for (let tap = 0; tap < 2; tap++) {
    await tab.page.getByRole("button", { name: "Pac-Man" }).tap();
    await tab.ticks(3);
  }
  assert(Number((await tab.page.locator("#screen").boundingBox())?.y) >= 0);
  assert.equal(await tab.text("#glance"), "Score 0");
});

test("a move sounds, unless the sound is off", async (t) => {
  const { context, open } = await profile(browser, t);
  await context.addInitScript(() => {
    const { setTargetAtTime } = AudioParam.prototype;
    AudioParam.prototype.setTargetAtTime = function (...words) {
      window.name += words[0] > 0 ? "+" : "-";
      return setTargetAtTime.apply(this, words);
    };
  });
  const tab = await open(TWO_PEOPLE);
  const heard = () => tab.page.evaluate(() => window.name);
  await tab.press("Space", 80);
  const first = await heard();
  assert.match(first, /^\+.*-$/);
  await tab.click("Sound");
  await tab.press("Space", 80);
  assert.equal(await heard(), first);
});

test("a hidden tab pauses, and goes on after a countdown", async (t) => {
  const tab = await (await profile(browser, t)).open("game=snake&seed=1&v=1");
  await tab.ticks(200);
  /** @param {boolean} value Headless Chromium never hides a tab, so this fakes it. */
  const hide = (value) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await tab.board();
  const before = await tab.text("#symbols");
  await hide(true);
  await tab.ticks(300);
  await hide(false);
  assert.deepEqual([(await tab.board()).join("\n"), await tab.text("#banner")], [before, "Get ready"]);
});

test("it works from a static host, and asks it for nothing else", async (t) => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(PAGE_FILE));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  t.after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const tab = await (await profile(browser, t)).open("game=lines", `http://127.0.0.1:${port}/`);
  assert.deepEqual([await tab.text("#title"), asked], ["Lines", ["/"]]);
});
