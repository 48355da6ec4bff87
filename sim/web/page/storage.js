// Opens the browser's local storage, and warns if it is blocked or full.

import { byId, warn } from "./dom.js";

let hasWarnedOfStorage = false;
let hasAskedToPersist = false;

/** @returns {Storage | undefined} */
export function openStorage() {
  try {
    if (localStorage) return localStorage;
  } catch {
    // If the user has blocked storage, even reading `localStorage` throws.
  }
  warnOfStorage();
  return undefined;
}

/**
 * Asks the browser not to erase the storage, as Safari does after a week without a visit. Firefox
 * passes the question on to the user, so this waits until something is stored.
 * @param {Storage | undefined} storage
 */
export function askToPersist(storage) {
  if (hasAskedToPersist || !storage?.length) return;
  hasAskedToPersist = true;
  // A page that is served without HTTPS has no `navigator.storage`.
  navigator.storage?.persist().then(
    (isGranted) => (byId("may-be-erased", HTMLElement).hidden = isGranted),
    () => {},
  );
}

export function warnOfStorage() {
  if (hasWarnedOfStorage) return;
  hasWarnedOfStorage = true;
  warn(
    "This browser refuses to store any more. You can play on, but new records, settings and " +
      "drafts last only until the page closes. In the editor, Download all keeps your drafts.",
  );
}
