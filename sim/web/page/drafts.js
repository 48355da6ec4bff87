// Stores the user's drafts. Each has its own key in local storage, so that tabs do not overwrite
// each other's.

import { askToPersist, warnOfStorage } from "./storage.js";

/** A draft's key is this prefix and `KIND/PATH`, and its value is the text. The 1 is the format's version. */
const DRAFT_KEY = "dot64/1/draft/";
const MAX_NAME_LENGTH = 40;

/**
 * @param {string} path
 * @returns {string}
 */
export function stemOf(path) {
  return path.replace(/(?<=.)\.[^.]*$/, "");
}

/**
 * Makes a file name, without an extension, that is valid on every operating system.
 * @param {FileKind} kind
 * @param {string} wanted
 * @returns {string}
 */
function safeFileName(kind, wanted) {
  const plain = wanted
    .normalize()
    .replace(new RegExp(`\\.${kind.extension}$`, "i"), "")
    .replace(/[\p{C}/\\:*?"<>|]/gu, "")
    .replace(/^[.\s]+/, "");
  return [...plain].slice(0, MAX_NAME_LENGTH).join("").trim() || kind.noun;
}

export class Drafts {
  #storage;
  /** @type {Map<string, Draft>} indexed by key, including the drafts of games that this page lacks */
  #drafts = new Map();
  /** @type {(draft: Draft) => void} called when another tab changes or removes a draft */
  onchange = () => {};

  /**
   * @param {Storage | undefined} storage
   * @param {FileKind[]} kinds
   */
  constructor(storage, kinds) {
    this.#storage = storage;
    this.kinds = kinds;
    Object.entries(storage ?? {}).forEach(([key, text]) => this.#load(key, text));
    addEventListener("storage", ({ key, newValue }) => {
      const draft = this.#load(key ?? "", newValue);
      if (draft && this.kindOf(draft.kind)) this.onchange(draft);
    });
  }

  /**
   * @param {string} key
   * @param {string | null} text
   * @returns {Draft | undefined}
   */
  #load(key, text) {
    const [kind, path] = key.slice(DRAFT_KEY.length).split("/");
    if (!key.startsWith(DRAFT_KEY) || !kind || !path) return undefined;
    const draft = this.#drafts.get(key) ?? { kind, path, text: "" };
    draft.text = text?.toWellFormed() ?? draft.text;
    if (text === null) this.#drafts.delete(key);
    else this.#drafts.set(key, draft);
    return draft;
  }

  /** @returns {Draft[]} */
  all() {
    const drafts = [...this.#drafts.values()].filter((draft) => this.kindOf(draft.kind));
    return drafts.sort((a, b) => a.path.localeCompare(b.path));
  }

  /**
   * @param {string} noun
   * @returns {FileKind | undefined}
   */
  kindOf(noun) {
    return this.kinds.find((kind) => kind.noun === noun);
  }

  /**
   * Makes a new, unsaved draft. If the wanted name is taken, a number is added to it.
   * @param {FileKind} kind
   * @param {string} wanted
   * @param {string} text
   * @param {{ others?: Draft[], replaced?: Draft }} options `others` are other unsaved drafts, and the
   *   name of `replaced` counts as free
   * @returns {Draft}
   */
  prepare(kind, wanted, text, { others = [], replaced } = {}) {
    const stem = safeFileName(kind, wanted);
    const builtIn = this.kinds.filter(({ game }) => game === kind.game).flatMap((each) => each.builtIn);
    const drafts = [...this.#drafts.values(), ...others].filter((draft) => draft !== replaced);
    const names = [...builtIn.map(([name]) => name), ...drafts.map((draft) => stemOf(draft.path))];
    const taken = new Set(names.map((name) => name.toLowerCase()));
    let name = stem;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
    return { kind: kind.noun, path: `${name}.${kind.extension}`, text };
  }

  /**
   * Returns the draft for a file from a link or from disk. If the file was opened before and has
   * not been edited, that draft is reused. Otherwise the draft is new and unsaved.
   * @param {FileKind} kind
   * @param {string} name
   * @param {string} text
   * @param {Draft[]} others other unsaved drafts
   * @returns {Draft}
   */
  findOrPrepare(kind, name, text, others = []) {
    const wanted = safeFileName(kind, name);
    /** @param {Draft} draft */
    const isCopy = (draft) => {
      const own = stemOf(draft.path);
      return draft.kind === kind.noun && draft.text === text && [own, own.replace(/-\d+$/, "")].includes(wanted);
    };
    const copies = this.all().filter((draft) => isCopy(draft) && !others.includes(draft));
    return (
      copies.find(({ path }) => stemOf(path) === wanted) ?? copies[0] ?? this.prepare(kind, name, text, { others })
    );
  }

  /**
   * @param {string} path
   * @returns {Draft | undefined}
   */
  at(path) {
    return this.all().find((draft) => draft.path === path);
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} false if the storage refused it, so that it is only in memory
   */
  save(draft) {
    const key = `${DRAFT_KEY}${draft.kind}/${draft.path}`;
    this.#drafts.set(key, draft);
    try {
      this.#storage?.setItem(key, draft.text);
      askToPersist(this.#storage);
      return true;
    } catch {
      warnOfStorage();
      return false;
    }
  }

  /** @param {Draft} draft */
  remove(draft) {
    const key = `${DRAFT_KEY}${draft.kind}/${draft.path}`;
    this.#drafts.delete(key);
    this.#storage?.removeItem(key);
  }
}
