// Tells the console to play drafts, and keeps track of the problems that prevent it.

import { messageOf } from "./dom.js";
import { review } from "./files.js";

export class DraftRunner {
  #dot64;
  #drafts;
  /** @type {string | undefined} why the last game did not start, even if its drafts have no mistakes */
  #failure;
  /** @type {Draft | undefined} the draft that another tab stored most recently */
  #lastFromOtherTab;

  /**
   * @param {Dot64} dot64
   * @param {import("./drafts.js").Drafts} drafts
   */
  constructor(dot64, drafts) {
    this.#dot64 = dot64;
    this.#drafts = drafts;
  }

  /**
   * Adds a draft to its game's choices. While the draft has a mistake, the game keeps its last
   * valid text.
   * @param {Draft} draft
   */
  offer(draft) {
    try {
      this.#dot64.offer(JSON.stringify(draft));
    } catch {
      // `problemsOf` reports the mistake.
    }
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} whether its game has started, or the console is asking whether to start it
   */
  play(draft) {
    return this.#attempt(() => this.#dot64.playDraft(JSON.stringify(draft)));
  }

  /**
   * @param {string} game
   * @param {string} setting
   * @param {string} level
   */
  playWith(game, setting, level) {
    this.#attempt(() => this.#dot64.playWith(game, setting, level));
  }

  /**
   * @param {Draft} draft a draft that was deleted or renamed
   * @param {Draft} [successor] replaces it in the game's settings, if it is of the same kind
   */
  remove(draft, successor) {
    const newPath = successor?.kind === draft.kind ? successor.path : undefined;
    this.#attempt(() => this.#dot64.removeDraft(JSON.stringify(draft), newPath));
  }

  /** @param {Draft} draft a draft that another tab has changed or deleted */
  followOtherTab(draft) {
    const last = this.#lastFromOtherTab;
    if (!this.#drafts.all().includes(draft)) {
      // Renaming stores the text under the new name, and then deletes the old one.
      const isRenamed = last && last.text === draft.text && this.#drafts.all().includes(last);
      return this.remove(draft, isRenamed ? last : undefined);
    }
    this.#lastFromOtherTab = draft;
    if (!this.#dot64.draftsInPlay().includes(draft.path)) this.offer(draft);
    else if (!review(draft).error) this.play(draft);
  }

  forgetFailure() {
    this.#failure = undefined;
  }

  /**
   * @param {() => void} start starts a game, or throws the reason why it cannot
   * @returns {boolean} whether the game started
   */
  #attempt(start) {
    this.forgetFailure();
    try {
      start();
    } catch (error) {
      this.#failure = messageOf(error);
    }
    return this.#failure === undefined;
  }

  /**
   * @param {Draft} draft
   * @returns {{ problems: Problem[], isBroken: boolean }}
   */
  problemsOf(draft) {
    const { error, warnings } = review(draft);
    const failure = error ?? this.#failure;
    const messages = failure ? [failure] : [...warnings, ...this.#dot64.parameterNotes(JSON.stringify(draft))];
    return { problems: messages.map((message) => ({ message, isError: Boolean(failure) })), isBroken: Boolean(error) };
  }

  /**
   * @param {string[]} paths the paths of drafts
   * @returns {{ path: string, message: string }[]} the first mistake of each draft that has one
   */
  mistakesIn(paths) {
    return paths.flatMap((path) => {
      const draft = this.#drafts.at(path);
      const message = draft && review(draft).error;
      return message ? [{ path, message }] : [];
    });
  }
}
