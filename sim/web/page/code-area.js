// A text area with line numbers, and with its problems marked at their lines.

import { byId, make, setText } from "./dom.js";

export class CodeArea {
  #text = byId("text", HTMLTextAreaElement);
  #marks = byId("marks", HTMLElement);
  #numbers = byId("numbers", HTMLElement);
  #problems = byId("problems", HTMLElement);
  #shown = "";

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#text.oninput = () => {
      this.#numberLines();
      // Rust's strings cannot hold a lone surrogate, such as half of an emoji.
      onEdit(this.#text.value.toWellFormed());
    };
    this.#text.onscroll = () => (this.#marks.style.translate = `0 ${-this.#text.scrollTop}px`);
  }

  /** @param {string} text */
  setText(text) {
    if (this.#text.value === text) return;
    this.#text.value = text;
    this.#text.setSelectionRange(0, 0);
    this.#text.scrollTo(0, 0);
    this.#numberLines();
  }

  #numberLines() {
    setText(
      this.#numbers,
      this.#text.value
        .split("\n")
        .map((_, index) => index + 1)
        .join("\n"),
    );
  }

  /**
   * @param {string} path the draft's path. A message about one of its lines begins with `PATH:LINE:`
   * @param {Problem[]} problems
   */
  showProblems(path, problems) {
    this.#text.ariaInvalid = String(problems.some(({ isError, open }) => isError && !open));
    const shown = JSON.stringify([path, problems]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#marks.replaceChildren(this.#numbers);
    this.#problems.replaceChildren(problems.length > 0 ? "" : "No problems.");
    for (const { message, isError, open } of problems) {
      const className = isError ? "error" : "warning";
      const own = message.startsWith(`${path}:`) ? message.slice(path.length + 1).trim() : message;
      const line = Number(/^(\d+): /.exec(own)?.[1]);
      const button = make("button", { type: "button", className }, line ? `Line ${own}` : own);
      this.#problems.append(button);
      if (open) button.onclick = open;
      if (!line) continue;
      button.onclick = () => this.#goTo(line);
      const mark = make("div", { className });
      mark.style.setProperty("--at", String(line - 1));
      this.#marks.append(mark);
    }
  }

  /** @param {number} line counted from 1 */
  #goTo(line) {
    const lines = this.#text.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    this.#text.focus();
    this.#text.setSelectionRange(end, end);
    const height = this.#numbers.offsetHeight / lines.length;
    this.#text.scrollTop = line * height - this.#text.clientHeight / 2;
  }
}
