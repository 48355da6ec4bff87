// Makes a link to the current game, and opens a link.

import { byId, focusConsole, messageOf, setText, warn } from "./dom.js";
import { readLink, writeLink } from "./link-format.js";

export class Links {
  #dot64;
  #drafts;
  #editor;

  /**
   * @param {Dot64} dot64
   * @param {import("./drafts.js").Drafts} drafts
   * @param {import("./editor.js").Editor} editor
   */
  constructor(dot64, drafts, editor) {
    this.#dot64 = dot64;
    this.#drafts = drafts;
    this.#editor = editor;
    addEventListener("hashchange", () => this.follow());
    byId("share", HTMLButtonElement).onclick = () => {
      this.#share().catch((error) => warn(`There can be no link to this game: ${messageOf(error)}.`));
    };
    byId("link", HTMLDialogElement).onclose = focusConsole;
    byId("from-disk", HTMLElement).hidden = location.protocol !== "file:";
  }

  async #share() {
    this.#editor.flush();
    const json = this.#dot64.setup();
    if (!json) return;
    /** @type {Setup} */
    const setup = JSON.parse(json);
    const broken = this.#editor.brokenDraftOf(setup.game);
    if (broken) throw new Error(`${broken} has a mistake. Mend it, or download the file and send that`);
    const paths = setup.files.map(({ path }) => path);
    setText(byId("linked", HTMLElement), paths.length > 0 ? `It holds ${paths.join(", ")}.` : "It holds no draft.");
    const [address, copy] = [byId("address", HTMLInputElement), byId("copy", HTMLButtonElement)];
    address.value = `${location.href.split("#")[0]}#${await writeLink(setup)}`;
    setText(copy, "Copy");
    copy.onclick = async () => {
      address.select();
      try {
        await navigator.clipboard.writeText(address.value);
        setText(copy, "Copied");
      } catch {
        setText(copy, "Copy it from the box above");
      }
    };
    this.#dot64.standBy();
    byId("link", HTMLDialogElement).showModal();
    address.select();
  }

  /** Starts the game in the page's address, if there is one. */
  async follow() {
    const link = location.hash.slice(1);
    if (!link) return;
    // The link is removed from the address, so that a reload returns to the user's own games and
    // drafts.
    history.replaceState(null, "", location.href.split("#")[0]);
    try {
      const setup = await readLink(link);
      this.#editor.flush();
      /** @type {Draft[]} */
      const drafts = [];
      for (const file of setup.files) {
        const kind = this.#drafts.kindOf(file.kind);
        if (!kind) throw new Error("no game here reads its files");
        const draft = this.#drafts.findOrPrepare(kind, file.level, file.text, drafts);
        drafts.push(draft);
        file.path = draft.path;
      }
      this.#dot64.open(JSON.stringify(setup));
      drafts.forEach((draft) => this.#drafts.save(draft));
      this.#editor.adopt(drafts[0]);
    } catch (error) {
      warn(`This link cannot be opened: ${messageOf(error)}.`);
    }
  }
}
