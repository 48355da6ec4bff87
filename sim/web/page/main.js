// Starts the console, and runs its loop.

import { unpack } from "./gzip.js";
import { byId, focusConsole, messageOf, warn } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Fights } from "./fights.js";
import { Header } from "./header.js";
import { Keyboard } from "./keyboard.js";
import { Links } from "./links.js";
import { Pads } from "./pads.js";
import { Pico } from "./pico.js";
import { Canvases } from "./canvases.js";
import { Sound } from "./sound.js";
import { askToPersist, openStorage, warnOfStorage } from "./storage.js";
import { FrameJobs } from "./frame-jobs.js";
import { PageText } from "./page-text.js";

let hasStopped = false;

/** @param {unknown} error */
function stopFor(error) {
  if (!hasStopped) warn(`The console has stopped: ${messageOf(error)}. Reload to start again.`);
  console.error(error);
  hasStopped = true;
}

async function start() {
  const wasm = (await unpack(byId("wasm", HTMLScriptElement).text)) ?? new Uint8Array();
  await wasm_bindgen({ module_or_path: wasm });

  const storage = openStorage();
  const drafts = new Drafts(storage, JSON.parse(wasm_bindgen.fileKinds()));
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  /** @param {string} id */
  const canvas = (id) => byId(id, HTMLCanvasElement);
  const dot64 = new wasm_bindgen.Dot64(
    BigInt(seed),
    storage,
    JSON.stringify(drafts.all()),
    canvas("matrix"),
    canvas("board"),
    canvas("chart"),
  );

  const keyboard = new Keyboard(dot64);
  const pads = new Pads(dot64);
  const pico = new Pico(dot64);
  const sound = new Sound();
  const canvases = new Canvases(dot64);
  const pageText = new PageText(dot64);
  const editor = new Editor(dot64, drafts, new Fights(dot64, wasm));
  const links = new Links(dot64, drafts, editor);
  const dialog = byId("link", HTMLDialogElement);
  const views = [new Header(dot64), canvases, pageText, editor];

  function showPage() {
    const json = dot64.takePage();
    if (json) {
      /** @type {Page} */
      const page = JSON.parse(json);
      views.forEach((view) => view.show(page));
      if (page.hasFailedToSave) warnOfStorage();
      askToPersist(storage);
    }
    pageText.showBoard();
  }

  const jobs = new FrameJobs([
    showPage,
    () => canvases.drawBoard(),
    () => pageText.drawPicture(),
    () => canvases.drawChart(),
  ]);

  /** @param {number} now */
  function frame(now) {
    const start = performance.now();
    // The benchmark reads this time. By now, the previous frame has shown the LEDs and the text.
    if (canvas("matrix").width > 0) document.body.dataset.ready ??= String(start);
    pads.poll(now);
    if (document.hidden || dialog.open) return sound.play(undefined);
    if (!dot64.advance(now)) return;
    pico.send();
    sound.play(dot64.tone());
    dot64.drawMatrix();
    jobs.run(start);
  }

  /** @param {number} now */
  function loop(now) {
    try {
      if (!hasStopped) frame(now);
    } catch (error) {
      stopFor(error);
    }
    if (hasStopped) sound.play(undefined);
    else requestAnimationFrame(loop);
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || hasStopped) return;
    keyboard.releaseAll();
    dot64.standBy();
    sound.play(undefined);
  });
  focusConsole();
  await links.follow();
  requestAnimationFrame(loop);
}

// A game can also panic outside the loop, when a key starts it.
addEventListener("error", ({ error }) => messageOf(error).startsWith("panicked") && stopFor(error));
start().catch(stopFor);
