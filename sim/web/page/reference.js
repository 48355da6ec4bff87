// Shows the reference for a kind of file, below the editor's text.

import { byId, make } from "./dom.js";

/**
 * Shows the part of the manual about this kind. The manual cannot know a user's game, so for that it
 * also shows what the game declares.
 * @param {FileKind | undefined} kind
 */
export function showReference(kind) {
  const isUsers = kind !== undefined && kind.characters !== null;
  for (const article of byId("reference", HTMLElement).querySelectorAll("article")) {
    article.hidden = article.dataset.kind !== (isUsers ? "level" : kind?.noun);
  }
  byId("declared", HTMLElement).replaceChildren(...(isUsers ? declaredBy(kind) : []));
}

/**
 * @param {FileKind} kind
 * @returns {HTMLElement[]}
 */
function declaredBy({ title, help, characters, builtIn }) {
  // Authors explain their characters in the comments that begin their levels.
  const comments = /^\s*(;.*\n)*/.exec(builtIn[0]?.[1] ?? "")?.[0] ?? "";
  const legend = comments.replace(/^\s*; ?/gm, "").trimEnd();
  const used = [...(characters ?? "")].flatMap((character) => [" ", make("code", {}, character)]);
  return [
    make("h2", {}, title),
    make("p", {}, help),
    make("p", {}, "Its own levels are made of spaces and", ...used),
    make("pre", { hidden: !legend }, legend),
  ];
}
