// The editor, which shows one draft and restarts its game as the text changes.

import { CodeArea } from "./code-area.js";
import { byId, focusConsole, make } from "./dom.js";
import { stemOf } from "./drafts.js";
import { download, downloadAll, readFiles } from "./files.js";
import { LevelLists } from "./level-lists.js";
import { showReference } from "./reference.js";
import { DraftRunner } from "./draft-runner.js";

/** The game restarts once the user has stopped typing for this long. */
const TYPING_DELAY_MS = 300;

export class Editor {
  #dot64;
  #drafts;
  #fights;
  #levelLists;
  #runner;
  #code = new CodeArea((text) => this.#edited(text));
  #section = byId("editor", HTMLElement);
  #sample = byId("sample", HTMLSelectElement);
  #list = byId("drafts", HTMLSelectElement);
  #fight = byId("fight", HTMLButtonElement);
  #kinds = byId("kind", HTMLSelectElement);
  /** @type {Draft | undefined} */
  #draft;
  /** @type {string | null} */
  #game = null;
  /** @type {string | null} */
  #banner = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restartTimer;

  /**
   * @param {Dot64} dot64
   * @param {import("./drafts.js").Drafts} drafts
   * @param {import("./fights.js").Fights} fights
   */
  constructor(dot64, drafts, fights) {
    this.#dot64 = dot64;
    this.#drafts = drafts;
    this.#fights = fights;
    this.#levelLists = new LevelLists(dot64, (setting, level) => this.#chooseLevel(setting, level));
    this.#runner = new DraftRunner(dot64, drafts);
    drafts.onchange = (draft) => {
      if (drafts.kindOf(draft.kind)?.hasFights) fights.markStale();
      this.#runner.followOtherTab(draft);
      this.#choose(this.#draft);
    };
    for (const { title, noun, builtIn } of drafts.kinds) {
      const options = builtIn.map(([name]) => new Option(`${name} (${noun})`, `${noun}/${name}`));
      this.#sample.append(make("optgroup", { label: `${title}: ${noun}s` }, ...options));
      this.#kinds.append(new Option(noun, noun));
    }
    byId("edit", HTMLButtonElement).hidden = drafts.kinds.length === 0;
    this.#list.onchange = () => this.#chooseAndPlay(drafts.at(this.#list.value));
    this.#kinds.onchange = () => {
      const kind = drafts.kindOf(this.#kinds.value);
      if (kind && this.#draft) this.#replace(kind, stemOf(this.#draft.path));
    };
    this.#listenToButtons();
    this.#listenToFiles();
  }

  #listenToButtons() {
    /** @type {Record<string, (event: MouseEvent) => void>} */
    const actions = {
      edit: (event) => {
        this.#setOpen(Boolean(this.#section.hidden));
        if (this.#section.hidden && event.detail > 0) focusConsole();
        else this.#section.scrollIntoView({ block: "nearest" });
      },
      new: () => this.#copySample(),
      rename: () => this.#rename(),
      download: () => this.#draft && download(this.#draft),
      "download-all": () => downloadAll(this.#drafts.all()),
      delete: () => this.#delete(),
      run: () => {
        if (!this.#play()) return;
        focusConsole();
        byId("device", HTMLElement).scrollIntoView({ block: "nearest" });
      },
      fight: () => this.#fights.toggle(() => (this.#play() && !this.#fight.disabled ? this.#kind()?.game : undefined)),
    };
    for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
  }

  #listenToFiles() {
    const input = byId("file", HTMLInputElement);
    byId("open", HTMLButtonElement).onclick = () => input.click();
    input.onchange = () => this.#openFiles([...(input.files ?? [])]).then(() => (input.value = ""));
    this.#section.ondragover = (event) => event.preventDefault();
    this.#section.ondrop = (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length > 0) event.preventDefault();
      void this.#openFiles(files);
    };
  }

  /**
   * Follows changes of level that were made on the console's settings screen, or by winning a level.
   * @param {Page} page
   */
  show(page) {
    const kind = this.#kind();
    const isSamePlay = page.game !== null && page.game === this.#game && page.banner === this.#banner;
    [this.#game, this.#banner] = [page.game, page.banner];
    if (isSamePlay || !kind || !this.#levelLists.show(kind.game)) return;
    this.#fights.markStale();
    this.#review();
  }

  /**
   * Offers every draft to its game again, after a link has replaced the game's settings.
   * @param {Draft | undefined} draft the draft to show
   */
  adopt(draft) {
    this.#drafts.all().forEach((each) => this.#runner.offer(each));
    this.#runner.forgetFailure();
    this.#fights.markStale();
    if (draft) this.#setOpen(true);
    this.#choose(draft ?? this.#draft);
  }

  /** Restarts the game now, if it is waiting for the user to stop typing. */
  flush() {
    if (this.#restartTimer !== undefined) this.#play();
  }

  /**
   * Finds a draft of this game that has a mistake, among those in play and the one in the editor.
   * With such a draft, the game runs a different text from the one that the user sees.
   * @param {string} game
   * @returns {string | undefined} its path
   */
  brokenDraftOf(game) {
    const shown = this.#draft && !this.#section.hidden && this.#kind()?.game === game ? [this.#draft.path] : [];
    return this.#runner.mistakesIn([...shown, ...this.#dot64.draftsInPlay()])[0]?.path;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#section.hidden = !isOpen;
    byId("main", HTMLElement).classList.toggle("editing", isOpen);
    byId("edit", HTMLButtonElement).ariaExpanded = String(isOpen);
    const { kinds } = this.#drafts;
    const usual = kinds.find((each) => each.characters !== null) ?? kinds.findLast((each) => each.hasFights);
    const kind = kinds.findLast(({ game }) => game === this.#game) ?? usual;
    if (kind) this.#sample.value = `${kind.noun}/${kind.builtIn[0]?.[0]}`;
    this.#choose(this.#draft);
  }

  /** @param {Draft | undefined} wanted the draft to show. If it no longer exists, the first draft is shown */
  #choose(wanted) {
    this.flush();
    const all = this.#drafts.all();
    const draft = wanted && all.includes(wanted) ? wanted : all[0];
    if (draft !== this.#draft) {
      this.#fights.clear();
      this.#runner.forgetFailure();
    }
    this.#draft = draft;
    byId("draft", HTMLElement).hidden = !draft;
    byId("no-draft", HTMLElement).hidden = Boolean(draft);
    byId("download-all", HTMLButtonElement).hidden = !draft;
    if (!draft) return;
    this.#list.replaceChildren(...all.map(({ path, kind }) => new Option(`${path} (${kind})`, path)));
    this.#list.value = draft.path;
    this.#kinds.value = draft.kind;
    this.#code.setText(draft.text);
    this.#fight.hidden = !this.#kind()?.hasFights;
    showReference(this.#kind());
    this.#review();
  }

  /** @returns {FileKind | undefined} */
  #kind() {
    return this.#draft && this.#drafts.kindOf(this.#draft.kind);
  }

  /** @param {string} text */
  #edited(text) {
    if (!this.#draft) return;
    this.#draft.text = text;
    this.#drafts.save(this.#draft);
    this.#fights.markStale();
    clearTimeout(this.#restartTimer);
    this.#restartTimer = setTimeout(() => this.flush(), TYPING_DELAY_MS);
  }

  /** Shows the draft's problems, and the mistakes of the other drafts in its fights. */
  #review() {
    const [draft, kind] = [this.#draft, this.#kind()];
    if (!draft || !kind) return;
    this.#levelLists.show(kind.game);
    const { problems, isBroken } = this.#runner.problemsOf(draft);
    const others = kind.hasFights ? this.#levelLists.paths(kind.game).filter((path) => path !== draft.path) : [];
    const mistakes = this.#runner.mistakesIn(others);
    for (const { path, message } of mistakes) {
      problems.push({ message, isError: true, open: () => this.#chooseAndPlay(this.#drafts.at(path)) });
    }
    this.#code.showProblems(draft.path, problems);
    byId("run", HTMLButtonElement).disabled = isBroken;
    this.#fight.disabled = isBroken || mistakes.length > 0;
  }

  /** @returns {boolean} whether its game has started, or the console is asking whether to start it */
  #play() {
    clearTimeout(this.#restartTimer);
    this.#restartTimer = undefined;
    const hasStarted = this.#draft !== undefined && this.#runner.play(this.#draft);
    this.#review();
    return hasStarted;
  }

  /** @param {Draft | undefined} draft */
  #chooseAndPlay(draft) {
    this.#choose(draft);
    this.#play();
  }

  /**
   * @param {string} setting
   * @param {string} level
   */
  #chooseLevel(setting, level) {
    this.flush();
    this.#fights.markStale();
    this.#runner.playWith(this.#kind()?.game ?? "", setting, level);
    this.#review();
  }

  #copySample() {
    const [noun = "", name] = this.#sample.value.split("/");
    const kind = this.#drafts.kindOf(noun);
    const sample = kind?.builtIn.find(([each]) => each === name);
    if (!kind || !sample) return;
    const draft = this.#drafts.prepare(kind, `my-${name}`, sample[1]);
    this.#drafts.save(draft);
    this.#chooseAndPlay(draft);
  }

  /** @param {File[]} files */
  async #openFiles(files) {
    const likeliest = this.#sample.value.split("/")[0];
    const kinds = this.#drafts.kinds.toSorted((a, b) => Number(b.noun === likeliest) - Number(a.noun === likeliest));
    /** @type {Draft[]} */
    const opened = [];
    for (const { kind, name, text } of await readFiles(files, kinds)) {
      const draft = this.#drafts.findOrPrepare(kind, stemOf(name), text, opened);
      opened.push(draft);
      this.#drafts.save(draft);
      this.#runner.offer(draft);
    }
    if (opened.length > 0) this.#chooseAndPlay(opened[0]);
  }

  #rename() {
    const [draft, kind] = [this.#draft, this.#kind()];
    const name = draft && prompt("The draft's new name:", stemOf(draft.path))?.trim();
    if (kind && name) this.#replace(kind, name);
  }

  /**
   * Gives the draft another kind or another name.
   * @param {FileKind} kind
   * @param {string} name
   */
  #replace(kind, name) {
    this.flush();
    const old = this.#draft;
    if (!old) return;
    const draft = this.#drafts.prepare(kind, name, old.text, { replaced: old });
    if (draft.kind === old.kind && draft.path === old.path) return;
    // If the storage is full, the old draft is kept, because it is the only stored copy.
    if (this.#drafts.save(draft)) this.#drafts.remove(old);
    this.#runner.remove(old, draft);
    this.#chooseAndPlay(draft);
  }

  #delete() {
    this.flush();
    const [draft, kind] = [this.#draft, this.#kind()];
    if (!draft || !kind || !confirm(`Delete ${draft.path} for good?`)) return;
    this.#drafts.remove(draft);
    const next = this.#levelLists.paths(kind.game).find((path) => path !== draft.path);
    this.#choose(this.#drafts.at(next ?? ""));
    this.#runner.remove(draft);
    this.#review();
  }
}
