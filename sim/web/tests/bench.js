// Measures the page's size, its start-up time and its frame rate, with the CPU throttled.

import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DESKTOP, PAGE, PAGE_FILE, PHONE, launch } from "./support.js";

const THROTTLE = 4;
const LOADS = 7;
const SECONDS = 6;
const SCENES = {
  "The menu": "",
  "Snake on auto": "game=snake&seed=1&set=player%3Dauto&v=1",
  "Connect-4, hard against hard": "game=connect4&seed=1&set=a%3Dhard&set=b%3Dhard&v=1",
  "Pac-Man's classic map on 32x32-rgb": "game=pacman&seed=1&panel=32x32-rgb&set=map%3Dclassic&set=player%3Dauto&v=1",
  Robots: "game=robots&seed=1&v=1",
  "OSCAR's sheep, with its chart": "game=oscar&seed=1&set=world%3Dsheep&v=1",
  "Wa-Tor on 16x16-rgb": "game=wator&seed=1&panel=16x16-rgb&v=1",
};

/** The CPU time that the host has stolen from this virtual machine, in milliseconds. Only Linux reports it. */
const stolen = () => (existsSync("/proc/stat") ? 10 * Number(readFileSync("/proc/stat", "utf8").split(/ +/)[8]) : 0);

/**
 * Runs a measurement in a new browser, so that nothing is cached.
 * @template T
 * @param {import("./support.js").Device} device
 * @param {string} address
 * @param {(page: import("playwright-core").Page, busy: () => Promise<number>) => Promise<T>} measure
 */
async function throttled(device, address, measure) {
  const browser = await launch();
  const page = await browser.newPage(device);
  // The renderer process must exist before it can be throttled.
  await page.goto(new URL(".", PAGE).href);
  // A browser that has only just started is still busy initialising.
  await page.waitForTimeout(1000);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await session.send("Performance.enable");
  await page.goto(address);
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  };
  return measure(page, busy).finally(() => browser.close());
}

/** @type {Parameters<typeof throttled<string>>[2]} */
async function frames(page, busy) {
  await page.waitForTimeout(2000);
  const [before, stolenBefore] = [await busy(), stolen()];
  const times = await page.evaluate(async (seconds) => {
    const times = [await new Promise(requestAnimationFrame)];
    while (Number(times.at(-1)) - Number(times[0]) < seconds * 1000)
      times.push(await new Promise(requestAnimationFrame));
    return times;
  }, SECONDS);
  const share = ((await busy()) - before) / SECONDS;
  const rate = ((times.length - 1) * 1000) / (Number(times.at(-1)) - Number(times[0]));
  return `${rate.toFixed(1)} frames a second, ${(100 * share).toFixed(0)}% busy, ${stolen() - stolenBefore} ms stolen`;
}

const html = readFileSync(PAGE_FILE);
console.log(`${Math.round(html.length / 1000)} KB, and ${Math.round(gzipSync(html).length / 1000)} KB with gzip`);
for (const [name, device] of Object.entries({ Desktop: DESKTOP, Phone: PHONE })) {
  console.log(`\n${name}, with the CPU throttled ${THROTTLE} times`);
  const [times, stolenBefore] = [/** @type {number[]} */ ([]), stolen()];
  for (let load = 0; load < LOADS; load++) {
    const ready = await throttled(device, PAGE, (page) => page.locator("body[data-ready]").getAttribute("data-ready"));
    times.push(Math.round(Number(ready)));
  }
  times.sort((a, b) => a - b);
  console.log(
    `  Ready in ${times[LOADS >> 1]} ms (${times[0]} to ${times.at(-1)}), ${stolen() - stolenBefore} ms stolen`,
  );
  console.log(`  A blank page: ${await throttled(device, "about:blank", frames)}`);
  for (const [scene, link] of Object.entries(SCENES)) {
    console.log(`  ${scene}: ${await throttled(device, `${PAGE}#${link}`, frames)}`);
  }
}
