// Shows the console's page as HTML: its title, lines, notices and keys.

import { byId, focusConsole, make, setText } from "./dom.js";

/** The sizes of a line's pictures, in canvas pixels. An icon with its margin is nine LEDs wide. */
const [ICON_SIDE, PIECE_SIDE] = [108, 48];
/** A menu is shown as tiles if it has this many icons. Fewer read better as a list. */
const MIN_TILES = 12;
/** A board with more rows or columns than this is not offered as text. */
const MAX_TEXT_BOARD_SIDE = 64;

/** On a device without a keyboard, hints name these buttons of the pad in place of keys. */
const PAD_NAMES = new Map(
  Object.entries({ Space: "A", Enter: "A", X: "B", Backspace: "B", Esc: "Back", V: "View", P: "Pause", H: "Help" }),
);

/** The element for one line. It is updated in place, because a score or a gauge may change on every tick. */
class LineView {
  #pictures = make("span", { className: "pictures", ariaHidden: "true" });
  #words = make("span", { className: "words" });
  #value = make("span", { className: "value" });
  #gauge = make("meter", { ariaHidden: "true" });
  #shown = "";
  /** @type {[number, HTMLCanvasElement][]} the pictures that have not been drawn yet */
  undrawn = [];

  /** @param {boolean} isChoice */
  constructor(isChoice) {
    this.isChoice = isChoice;
    // The arrow keys select a line, so Tab does not need to stop at each one.
    this.element = isChoice ? make("button", { type: "button", tabIndex: -1 }) : make("div");
    this.element.append(this.#pictures, this.#words, this.#value, this.#gauge);
  }

  /**
   * @param {PageLine} line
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
    this.undrawn = [...canvases.entries()];
    this.#pictures.replaceChildren(...canvases);
  }
}

export class PageText {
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
    // A phone shows its keyboard only for a text field.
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
    this.#dot64.keyDown(key, undefined, false);
    this.#dot64.keyUp(key);
  }

  /** @param {Page} page */
  show(page) {
    setText(byId("title", HTMLElement), page.title);
    setText(byId("banner", HTMLElement), page.banner ?? "");
    this.#typing.hidden = !page.isTyping;
    this.#asText.hidden = !page.cells || Math.max(...page.cells) > MAX_TEXT_BOARD_SIDE;
    this.#showLines(page.lines.filter((line) => line.rank === null));
    this.#showTable(page.lines.filter((line) => line.rank !== null));

    const index = page.lines.findIndex((line) => line.isSelected && line.choice !== null);
    const choice = [page.lines[index]?.text, page.lines[index]?.value].filter(Boolean).join(": ");
    const figure = page.lines.find((line) => line.value && !line.pictures.length && line.rank === null);
    setText(byId("glance", HTMLElement), choice || (figure ? `${figure.text} ${figure.value}` : ""));
    const [first] = page.lines;
    const question = index > 0 && !page.cells && first?.choice === null ? first.text : "";
    setText(byId("question", HTMLElement), question);
    // On a phone the lines are below the pad, so picking a game scrolls back up to the pad.
    if (this.#hasPicked && index < 0) byId("device", HTMLElement).scrollIntoView({ block: "nearest" });
    this.#hasPicked = false;
    const spoken = [page.title, page.banner, question, choice, ...page.notices];
    setText(byId("spoken", HTMLElement), spoken.filter(Boolean).join(". "));

    const shown = { keys: JSON.stringify(page.keys), notices: JSON.stringify(page.notices), choice };
    if (shown.keys !== this.#shown.keys) this.#showKeys(page.keys);
    if (shown.notices !== this.#shown.notices) {
      byId("notices", HTMLElement).replaceChildren(...page.notices.map((text) => make("p", {}, text)));
    }
    // The first page already starts at the top, and measuring it would force a slow, early layout.
    if (shown.choice !== this.#shown.choice && this.#shown.keys) this.#reveal(this.#views[index]?.element);
    this.#shown = shown;
  }

  /** @returns {boolean} whether any line had a picture left to draw */
  drawPicture() {
    const number = this.#views.findIndex((view) => view.undrawn.length > 0);
    const picture = this.#views[number]?.undrawn.shift();
    if (picture) this.#dot64.drawLinePicture(number, ...picture);
    return Boolean(picture);
  }

  showBoard() {
    if (!this.#asText.open || this.#asText.hidden) return;
    setText(byId("symbols", HTMLElement), this.#dot64.boardText(MAX_TEXT_BOARD_SIDE) ?? "");
  }

  /** @param {PageLine[]} lines */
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

  /** @param {PageLine[]} rows */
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
   * Scrolls only the list of lines, because on a phone the pad must stay under the thumbs.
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
