// Sizes the canvases that the console paints on, and handles the mouse and touches on the board.

import { byId, focusConsole } from "./dom.js";

/** The most canvas pixels per CSS pixel. A higher density would cost time and hardly be visible. */
const MAX_DENSITY = 2;
/** The height of a line of text, in CSS pixels. */
const LINE_HEIGHT = 19;
/** A pointer that moves further than this many CSS pixels is dragging, not clicking. */
const DRAG_DISTANCE = 6;
/** How far the wheel must scroll for one step of zoom. */
const WHEEL_STEP = 50;

const density = () => Math.min(devicePixelRatio, MAX_DENSITY);

export class Canvases {
  #dot64;
  #board = byId("board", HTMLCanvasElement);
  #zoom = byId("zoom", HTMLElement);
  #views = byId("views", HTMLElement);
  #curves = byId("curves", HTMLElement);
  #play = byId("play", HTMLElement);
  #layout = "";

  /** @param {Dot64} dot64 */
  constructor(dot64) {
    this.#dot64 = dot64;
    const canvases = [byId("matrix", HTMLCanvasElement), this.#board, byId("chart", HTMLCanvasElement)];
    const observer = new ResizeObserver(() => {
      for (const canvas of canvases) {
        const [width, height] = [canvas.clientWidth * density(), canvas.clientHeight * density()].map(Math.round);
        // Setting a canvas's size clears it, even if the size is unchanged.
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      }
      dot64.drawMatrix();
      this.drawBoard();
      this.drawChart();
    });
    canvases.forEach((canvas) => observer.observe(canvas));
    this.#listenToPointer();
    byId("zoom-in", HTMLButtonElement).onclick = () => this.#zoomBy(1);
    byId("zoom-out", HTMLButtonElement).onclick = () => this.#zoomBy(-1);
  }

  drawBoard() {
    this.#dot64.drawBoard(Math.round(LINE_HEIGHT * density()));
  }

  drawChart() {
    this.#dot64.drawChart(Math.round(LINE_HEIGHT * density()));
  }

  /** @param {Page} page */
  show({ leds, cells, hasChart, canZoom }) {
    const layout = JSON.stringify([leds, cells, hasChart, canZoom]);
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#play.style.setProperty("--shape", String((leds[0] + 1) / (leds[1] + 1)));
    this.#play.style.setProperty("--board-shape", cells ? String(Math.min(cells[0] / cells[1], 3)) : "1");
    this.#play.classList.toggle("long", leds[0] > 2 * leds[1]);
    this.#views.hidden = cells === null;
    this.#curves.hidden = !hasChart;
    this.#zoom.hidden = !canZoom;
    if (!canZoom) this.#board.classList.remove("zoomed");
  }

  /** @param {number} steps */
  #zoomBy(steps) {
    this.#board.classList.toggle("zoomed", this.#dot64.zoom(steps));
  }

  #listenToPointer() {
    const [dot64, board] = [this.#dot64, this.#board];
    /** @type {(event: MouseEvent) => [number, number]} */
    const pixel = (event) => [event.offsetX * density(), event.offsetY * density()];
    /** @type {{ x: number, y: number, isDrag: boolean } | undefined} */
    let held;
    let turned = 0;

    board.onpointerdown = (event) => {
      if (event.button !== 0) return;
      board.setPointerCapture(event.pointerId);
      held = { x: event.x, y: event.y, isDrag: false };
    };
    board.onpointermove = (event) => {
      if (event.pointerType === "mouse") dot64.hover(...pixel(event));
      if (!held) return;
      const [x, y] = [event.x - held.x, event.y - held.y];
      if (held.isDrag || (!this.#zoom.hidden && Math.hypot(x, y) > DRAG_DISTANCE)) {
        dot64.drag(x * density(), y * density());
        held = { x: event.x, y: event.y, isDrag: true };
      }
    };
    board.onpointerup = (event) => {
      if (held && !held.isDrag) dot64.click(...pixel(event));
      held = undefined;
    };
    board.onpointercancel = () => (held = undefined);
    board.onpointerleave = () => dot64.hover(-1, -1);
    board.onclick = focusConsole;
    board.oncontextmenu = (event) => {
      event.preventDefault();
      dot64.rightClick();
    };
    board.onwheel = (event) => {
      // If the page can scroll, the wheel scrolls it and does not zoom.
      if (this.#zoom.hidden || document.documentElement.scrollHeight > innerHeight) return;
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) < WHEEL_STEP) return;
      this.#zoomBy(-Math.sign(turned));
      turned = 0;
    };
  }
}
