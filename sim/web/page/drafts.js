// The user's drafts. Each has a key of its own in local storage, so tabs do not collide.

import { askToPersist, warnOfStorage } from "./storage.js";

/** `KIND/PATH` follows, and the value is the text. The 1 is the version of that. */
const DRAFT_KEY = "dot64/1/draft/";
const MAX_NAME = 40;

/**
 * @param {string} path
 * @returns {string}
 */
export function stemOf(path) {
  return path.replace(/(?<=.)\.[^.]*$/, "");
}

/**
 * A name that any system takes for a file, without its extension.
 * @param {Kind} kind
 * @param {string} wish
 * @returns {string}
 */
function plainName(kind, wish) {
  const plain = wish
    .normalize()
    .replace(new RegExp(`\\.${kind.extension}$`, "i"), "")
    .replace(/[\p{C}/\\:*?"<>|]/gu, "")
    .replace(/^[.\s]+/, "");
  return [...plain].slice(0, MAX_NAME).join("").trim() || kind.noun;
}

export class Drafts {
  #storage;
  /** @type {Map<string, Draft>} by key, with those of games that this page lacks */
  #drafts = new Map();
  /** @type {(draft: Draft) => void} told of what another tab has changed or removed */
  onchange = () => {};

  /**
   * @param {Storage | undefined} storage
   * @param {Kind[]} kinds
   */
  constructor(storage, kinds) {
    this.#storage = storage;
    this.kinds = kinds;
    Object.entries(storage ?? {}).forEach(([key, text]) => this.#take(key, text));
    addEventListener("storage", ({ key, newValue }) => {
      const draft = this.#take(key ?? "", newValue);
      if (draft && this.kindOf(draft.kind)) this.onchange(draft);
    });
  }

  /**
   * @param {string} key
   * @param {string | null} text
   * @returns {Draft | undefined}
   */
  #take(key, text) {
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
   * @returns {Kind | undefined}
   */
  kindOf(noun) {
    return this.kinds.find((kind) => kind.noun === noun);
  }

  /**
   * A draft that is yet to be saved. Its name is as near to `wish` as is free.
   * @param {Kind} kind
   * @param {string} wish
   * @param {string} text
   * @param {{ others?: Draft[], replaced?: Draft }} options `others` are yet to be saved too, and
   *   `replaced` gives up its name
   * @returns {Draft}
   */
  prepare(kind, wish, text, { others = [], replaced } = {}) {
    const stem = plainName(kind, wish);
    const builtIn = this.kinds.filter(({ game }) => game === kind.game).flatMap((each) => each.builtIn);
    const drafts = [...this.#drafts.values(), ...others].filter((draft) => draft !== replaced);
    const names = [...builtIn.map(([name]) => name), ...drafts.map((draft) => stemOf(draft.path))];
    const taken = new Set(names.map((name) => name.toLowerCase()));
    let name = stem;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
    return { kind: kind.noun, path: `${name}.${kind.extension}`, text };
  }

  /**
   * The draft for a file from a link or from the disk. It is a new one, yet to be saved, unless the
   * file has been opened before and is still as it came.
   * @param {Kind} kind
   * @param {string} name
   * @param {string} text
   * @param {Draft[]} others that are yet to be saved too
   * @returns {Draft}
   */
  findOrPrepare(kind, name, text, others = []) {
    const wish = plainName(kind, name);
    /** @param {Draft} draft */
    const isCopy = (draft) => {
      const own = stemOf(draft.path);
      return draft.kind === kind.noun && draft.text === text && [own, own.replace(/-\d+$/, "")].includes(wish);
    };
    const copies = this.all().filter((draft) => isCopy(draft) && !others.includes(draft));
    return copies.find(({ path }) => stemOf(path) === wish) ?? copies[0] ?? this.prepare(kind, name, text, { others });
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
   * @returns {boolean} false if it is only in memory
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
