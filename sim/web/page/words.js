// The console's page as HTML: its title, lines, notices and keys.

import { byId, focusConsole, make, setText } from "./dom.js";

/** The side of a line's picture, in the canvas's pixels. An icon is nine LEDs wide with its margin. */
const [ICON_SIDE, PIECE_SIDE] = [108, 48];
/** Fewer choices read better as a list. */
const MIN_TILES = 12;
/** A board with more rows or columns is not given as text. */
const MAX_SYMBOLS = 64;

/** What the pad calls the keys, where there is no keyboard. */
const PAD_NAMES = new Map(
  Object.entries({ Space: "A", Enter: "A", X: "B", Backspace: "B", Esc: "Back", V: "View", P: "Pause", H: "Help" }),
);

/** One line. It changes in place, as a score or a gauge may do so at every tick. */
class LineView {
  #pictures = make("span", { className: "pictures", ariaHidden: "true" });
  #words = make("span", { className: "words" });
  #value = make("span", { className: "value" });
  #gauge = make("meter", { ariaHidden: "true" });
  #shown = "";
  /** @type {[number, HTMLCanvasElement][]} the pictures that are yet to be drawn */
  blank = [];

  /** @param {boolean} isChoice */
  constructor(isChoice) {
    this.isChoice = isChoice;
    // The arrows choose, so Tab need not stop at every line.
    this.element = isChoice ? make("button", { type: "button", tabIndex: -1 }) : make("div");
    this.element.append(this.#pictures, this.#words, this.#value, this.#gauge);
  }

  /**
   * @param {Line} line
   * @param {(choice: number) => void} pick
   */
  show(line, pick) {
    const json = JSON.stringify(line);
    if (json === this.#shown) return;
    this.#shown = json;
    const isEntry = !this.isChoice && line.value !== "";
    const classes = [line.hasIcon && "icon", line.isSelected && "selected", isEntry && "entry"];
    this.element.className = ["line", ...classes.filter(Boolean)].join(" ");
    this.element.ariaCurrent = line.isSelected ? "true" : null;
    setText(this.#words, line.text);
    setText(this.#value, line.value);
    this.#gauge.hidden = line.gauge === null;
    this.#gauge.value = line.gauge ?? 0;

    const { choice } = line;
    if (choice !== null) this.element.onclick = () => pick(choice);
    if (this.#pictures.dataset.shown === line.pictures.join()) return;
    this.#pictures.dataset.shown = line.pictures.join();
    const side = line.hasIcon ? ICON_SIDE : PIECE_SIDE;
    const canvases = line.pictures.map(() => make("canvas", { width: side, height: side }));
    this.blank = [...canvases.entries()];
    this.#pictures.replaceChildren(...canvases);
  }
}

export class Words {
  #dot64;
  /** @type {LineView[]} */
  #views = [];
  #lines = byId("lines", HTMLElement);
  #page = byId("page", HTMLElement);
  #typing = byId("typing", HTMLFormElement);
  #asText = byId("as-text", HTMLDetailsElement);
  #hasPicked = false;
  #shown = { keys: "", notices: "", choice: "" };
  #shownTable = "";

  /** @param {Dot64} dot64 */
  constructor(dot64) {
    this.#dot64 = dot64;
    // A phone shows its keyboard only for a field.
    this.#typing.onsubmit = (event) => {
      event.preventDefault();
      dot64.paste(byId("typed", HTMLInputElement).value);
      this.#tap("enter");
      this.#typing.reset();
      focusConsole();
    };
  }

  /** @param {number} choice */
  #pick(choice) {
    this.#dot64.pick(choice);
    this.#hasPicked = true;
    focusConsole();
  }

  /** @param {string} key */
  #tap(key) {
    this.#dot64.keyDown(key, false);
    this.#dot64.keyUp(key);
  }

  /** @param {Page} page */
  show(page) {
    setText(byId("title", HTMLElement), page.title);
    setText(byId("banner", HTMLElement), page.banner ?? "");
    this.#typing.hidden = !page.isTyping;
    this.#asText.hidden = !page.cells || Math.max(...page.cells) > MAX_SYMBOLS;
    this.#showLines(page.lines.filter((line) => line.rank === null));
    this.#showTable(page.lines.filter((line) => line.rank !== null));

    const index = page.lines.findIndex((line) => line.isSelected && line.choice !== null);
    const choice = [page.lines[index]?.text, page.lines[index]?.value].filter(Boolean).join(": ");
    const figure = page.lines.find((line) => line.value && !line.pictures.length && line.rank === null);
    setText(byId("glance", HTMLElement), choice || (figure ? `${figure.text} ${figure.value}` : ""));
    const [first] = page.lines;
    const question = index > 0 && !page.cells && first?.choice === null ? first.text : "";
    setText(byId("question", HTMLElement), question);
    // On a phone the lines are below the pad.
    if (this.#hasPicked && index < 0) byId("device", HTMLElement).scrollIntoView({ block: "nearest" });
    this.#hasPicked = false;
    const spoken = [page.title, page.banner, question, choice, ...page.notices];
    setText(byId("spoken", HTMLElement), spoken.filter(Boolean).join(". "));

    const shown = { keys: JSON.stringify(page.keys), notices: JSON.stringify(page.notices), choice };
    if (shown.keys !== this.#shown.keys) this.#showKeys(page.keys);
    if (shown.notices !== this.#shown.notices) {
      byId("notices", HTMLElement).replaceChildren(...page.notices.map((text) => make("p", {}, text)));
    }
    // The first page starts at the top, and laying it out early would cost time.
    if (shown.choice !== this.#shown.choice && this.#shown.keys) this.#reveal(this.#views[index]?.element);
    this.#shown = shown;
  }

  /** @returns {boolean} whether a line had a picture that was yet to be drawn */
  drawPicture() {
    const number = this.#views.findIndex((view) => view.blank.length > 0);
    const picture = this.#views[number]?.blank.shift();
    if (picture) this.#dot64.drawLinePicture(number, ...picture);
    return Boolean(picture);
  }

  showBoard() {
    if (!this.#asText.open || this.#asText.hidden) return;
    setText(byId("symbols", HTMLElement), this.#dot64.boardText(MAX_SYMBOLS) ?? "");
  }

  /** @param {Line[]} lines */
  #showLines(lines) {
    this.#views.splice(lines.length).forEach((view) => view.element.remove());
    lines.forEach((line, number) => {
      let view = this.#views[number];
      if (view?.isChoice !== (line.choice !== null)) {
        const old = view;
        view = this.#views[number] = new LineView(line.choice !== null);
        if (old) old.element.replaceWith(view.element);
        else this.#lines.append(view.element);
      }
      view.show(line, (choice) => this.#pick(choice));
    });
    this.#lines.classList.toggle("tiles", lines.filter((line) => line.hasIcon).length >= MIN_TILES);
  }

  /** @param {Line[]} rows */
  #showTable(rows) {
    const json = JSON.stringify(rows);
    if (json === this.#shownTable) return;
    this.#shownTable = json;
    byId("high-scores", HTMLElement).hidden = rows.length === 0;
    byId("places", HTMLElement).replaceChildren(
      ...rows.map(({ rank, text, value, isSelected }) => {
        const cells = [String(rank), text, value].map((content) => make("td", {}, content));
        return make("tr", { ariaCurrent: isSelected ? "true" : null }, ...cells);
      }),
    );
  }

  /**
   * Scrolls the lines alone. On a phone, the pad must stay under the thumbs.
   * @param {HTMLElement | undefined} line
   */
  #reveal(line) {
    if (!line) return;
    const [own, room] = [line.getBoundingClientRect(), this.#page.getBoundingClientRect()];
    this.#page.scrollTop += Math.min(own.top - room.top - 10, Math.max(own.bottom - room.bottom + 10, 0));
  }

  /** @param {[string, string][]} keys */
  #showKeys(keys) {
    /** @type {(key: string, meaning: string) => HTMLElement} */
    const keyCap = (key, meaning) => {
      if (key === "Arrows") return make("kbd", {}, key);
      /** @param {MouseEvent} event */
      const onclick = (event) => {
        this.#tap(key.toLowerCase());
        if (event.detail > 0) focusConsole();
      };
      const name = (matchMedia("(hover: none)").matches && PAD_NAMES.get(key)) || key;
      return make("button", { type: "button", ariaLabel: `${name}: ${meaning}`, onclick }, name);
    };
    const list = byId("keys", HTMLElement);
    if (list.contains(document.activeElement)) focusConsole();
    list.replaceChildren(
      ...keys.map(([names, meaning]) =>
        make("li", {}, ...names.split("/").map((key) => keyCap(key, meaning)), meaning),
      ),
    );
  }
}
