// Measures the link for docs/performance.md: the Pico's side in emulated time, and the PC's in real time.
// Usage: node tests/bench-link.js [DOT64_SIM]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { frame, frameReader } from "./emulator/frames.js";
import { UsbTerminal } from "./emulator/inputs.js";
import { Pico } from "./emulator/pico.js";
import { Strip } from "./emulator/strip.js";

const SIMULATOR = process.argv[2] ?? new URL("../../../target/debug/dot64-sim", import.meta.url).pathname;
const [PRESSES, DOWN, TICK] = [40, 19, 1000 / 60];

/** @param {number[]} times in milliseconds */
function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1]?.toFixed(1)} ms, worst ${sorted.at(-1)?.toFixed(1)} ms`;
}

/** A 16x16 picture in which every LED is lit, and differs from the picture before. */
const picture = (/** @type {number} */ number) =>
  frame(
    "picture 100 0",
    Array.from({ length: 768 }, (_, byte) => 40 + ((byte + 7 * number) % 200)),
  );

function switchOn() {
  const pico = new Pico("pico-ws2812-16x16");
  const [strip, usb] = [new Strip(pico), new UsbTerminal(pico)];
  pico.start(500);
  return { pico, strip, usb };
}

function pictureRate() {
  const { pico, strip, usb } = switchOn();
  usb.write(frame("play"));
  pico.run(50);
  let [shown, last] = [0, strip.leds.join()];
  strip.onPicture = () => (shown += Number(last !== (last = strip.leds.join())));
  const start = pico.nanos;
  const share = pico.shareWhile(() => {
    for (let number = 1; number <= 600; number++) {
      usb.write(picture(number));
      pico.run(number * TICK - (pico.nanos - start) / 1e6);
    }
  });
  pico.run(50);
  console.log(`Pico: ${shown} of 600 pictures shown in 10 s, with ${Math.round(100 * share)}% of its processor`);
}

/**
 * Presses a button at many phases of the tick, and times the end of the next picture on the wire.
 * @param {ReturnType<typeof switchOn>} console
 * @param {() => void} settle Lets the picture come to rest.
 */
function buttonToLight({ pico, strip }, settle) {
  return Array.from({ length: PRESSES }, (_, press) => {
    settle();
    pico.run(30 + press * 0.43);
    const [start, before] = [pico.nanos, strip.leds.join()];
    pico.chip.gpio[DOWN]?.setInputValue(false);
    while (strip.leds.join() === before) pico.run(0.1);
    pico.chip.gpio[DOWN]?.setInputValue(true);
    return (pico.nanos - start) / 1e6;
  });
}

function picoLatency() {
  const own = switchOn();
  console.log(`Pico: button to light in its own menu: ${summary(buttonToLight(own, () => own.pico.run(40)))}`);
  const linked = switchOn();
  let number = 0;
  linked.usb.onBytes = frameReader((words) => words.startsWith("event down") && linked.usb.write(picture(++number)));
  linked.usb.write(Buffer.concat([frame("play"), picture(0)]));
  const times = buttonToLight(linked, () => (linked.usb.write(frame("same")), linked.pico.run(40)));
  console.log(`Pico: the same through a sender that answers at once, with USB's time: ${summary(times)}`);
}

/** Plays the far end on a pseudo-terminal. The baseline is `cat`, which only echoes a button. */
async function pcSide() {
  const folder = mkdtempSync(path.join(tmpdir(), "dot64-bench-"));
  const port = path.join(folder, "port");
  const socat = spawn("socat", ["STDIO", `PTY,link=${port},rawer`]);
  while (!existsSync(port)) await sleep(10);
  /** @type {(words: string, bytes: Buffer) => void} */
  let take = () => {};
  socat.stdout.on(
    "data",
    frameReader((words, bytes) => {
      if (["panel?", "play"].includes(words)) socat.stdin.write(frame("panel 16x16-rgb"));
      take(words, bytes);
    }),
  );
  /** @param {(words: string) => boolean} isAnswer */
  async function roundTrips(isAnswer) {
    const times = [];
    for (let press = 0; press < PRESSES; press++) {
      await sleep(60 + press * 0.43);
      const start = performance.now();
      socat.stdin.write(Buffer.concat(["down", "up"].map((motion) => frame(`event ${motion} button down any`))));
      await new Promise((answered) => (take = (words) => isAnswer(words) && answered(undefined)));
      times.push(performance.now() - start);
    }
    return summary(times);
  }
  const echo = spawn("sh", ["-c", 'exec cat <"$0" >"$0"', port]);
  console.log(`PC: a button's echo through the port: ${await roundTrips((words) => words.startsWith("event"))}`);
  echo.kill();
  await once(echo, "close");

  const env = { XDG_RUNTIME_DIR: folder, DOT64_DEVICES: "none" };
  const simulator = spawn(SIMULATOR, ["--on", port, "--state", folder], { env, stdio: "ignore" });
  await new Promise((started) => (take = (words) => words === "same" && started(undefined)));
  console.log(`PC: a button to the menu's new picture: ${await roundTrips((words) => words.startsWith("picture"))}`);
  let count = 0;
  take = () => void (count++ % 60 || socat.stdin.write(frame("alive")));
  await sleep(10_000);
  console.log(`PC: ${(count / 10).toFixed(1)} pictures a second`);
  simulator.kill();
  await once(simulator, "close");
  socat.kill();
  rmSync(folder, { recursive: true });
}

pictureRate();
picoLatency();
await pcSide();
