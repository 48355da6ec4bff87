// Tests the ZIP file of all drafts. Info-ZIP's `zip` and `unzip` play the part of the teacher's
// computer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { launch, profile, simulator } from "./support.js";

const browser = await launch();
const scratch = mkdtempSync(path.join(tmpdir(), "dot64-"));
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const ROBOT = "; Zoé's robot\nFT\nPS\nPS\nAL\nAL\nMI\n";
const DRAFTS = {
  "dot64/1/draft/program/Zoé.rbt": ROBOT,
  "dot64/1/draft/program/Zoé-2.rbt": ROBOT,
  "dot64/1/draft/world/stones.txt": "world 1 3 black\nmineral\tstone red\n",
  "dot64/1/draft/map/ring.map": "#####\n#P.G#\n#####\n",
  "dot64/1/draft/terrain/begun.txt": "##",
  "dot64/1/draft/board/empty.txt": "",
};

/** @param {import("node:test").TestContext} t */
async function downloadAll(t) {
  const tab = await (await profile(browser, t)).open();
  await tab.page.evaluate((drafts) => void Object.assign(localStorage, drafts), DRAFTS);
  await tab.reload();
  await tab.click("Editor");
  const [saved] = await Promise.all([tab.page.waitForEvent("download"), tab.click("Download all")]);
  assert.equal(saved.suggestedFilename(), "dot64-drafts.zip");
  return saved.path();
}

/**
 * Packs files as a desktop does: compressed, and inside their folders.
 * @param {Record<string, string | Buffer>} files by path
 * @param {string[]} options for `zip`
 */
function zip(files, ...options) {
  const cwd = mkdtempSync(path.join(scratch, "zip-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), content);
  }
  execFileSync("zip", ["-qr", ...options, `${cwd}.zip`, "."], { cwd });
  return readFileSync(`${cwd}.zip`);
}

test("Download all gives a file that another browser opens whole, and only once", async (t) => {
  const archive = readFileSync(await downloadAll(t));
  const tab = await (await profile(browser, t)).open();
  for (let time = 0; time < 2; time++) {
    await tab.openFiles({ "dot64-drafts.zip": archive });
    assert.deepEqual([await tab.stored(), await tab.text("#alerts p")], [DRAFTS, ""]);
  }
});

test("unpacked, its robots enter a league", async (t) => {
  const folder = path.join(scratch, "class");
  execFileSync("unzip", ["-q", await downloadAll(t), "-d", folder], { env: { ...process.env, LC_ALL: "C.UTF-8" } });
  /** @type {{ name: string }[]} */
  const standings = JSON.parse(simulator("league", folder, "--runs", "2", "--json"));
  assert.deepEqual(standings.map(({ name }) => name).sort(), ["Zoé", "Zoé-2"]);
});

test("an archive that a computer has packed opens too, and overwrites no draft", async (t) => {
  const tab = await (await profile(browser, t)).open();
  await tab.openFiles({ "ada.rbt": ROBOT });
  const archive = zip({
    "class/ada.rbt": `${ROBOT}${"AL\n".repeat(12)}`,
    "class/worlds/stones.txt": "world 1 3 black\n",
    "class/photo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 1, 2, 3, 4]),
    "__MACOSX/class/._ada.rbt": Buffer.from([0, 5, 22, 7]),
  });
  await tab.openFiles({ "Class.ZIP": archive });
  assert.deepEqual(await tab.draftNames(), ["ada-2.rbt (program)", "ada.rbt (program)", "stones.txt (world)"]);
  assert.equal((await tab.stored())["dot64/1/draft/program/ada.rbt"], ROBOT);
  assert.equal(await tab.text("#alerts p"), "Cannot open photo.png: it is not text.OK");
});

test("an archive that is damaged, locked or too large is refused with the reason", async (t) => {
  const tab = await (await profile(browser, t)).open();
  const stored = zip({ "ada.rbt": ROBOT }, "-0");
  for (const [archive, why] of /** @type {const} */ ([
    [stored.subarray(0, -30), /damaged/],
    [Buffer.from(stored.toString("latin1").replace("FT\nPS", "FT\nAL"), "latin1"), /damaged/],
    [zip({ "ada.rbt": ROBOT }, "--password", "secret"), /has a password/],
    [zip({ "large.txt": Buffer.alloc(17 << 20, " ") }), /more than 1000 files or 16777216 bytes/],
    [zip({ ".hidden": "" }), /holds no files/],
  ])) {
    await tab.openFiles({ "a.zip": archive });
    assert.match(await tab.text("#alerts p"), why);
    await tab.click("OK");
  }
  assert.deepEqual(await tab.stored(), {});
});
