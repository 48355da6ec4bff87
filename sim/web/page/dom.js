// Small helpers for the DOM. They insert strings as text, never as HTML.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets an element's text only if it differs, so that it is not laid out or read aloud again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Shows a message until it is dismissed.
 * @param {string} message
 */
export function warn(message) {
  const alerts = byId("alerts", HTMLElement);
  if ([...alerts.children].some((shown) => shown.firstChild?.textContent === message)) return;
  const close = make("button", { onclick: () => alert.remove() }, "OK");
  const alert = make("p", {}, message, close);
  alerts.append(alert);
}

/** Returns the focus to the console after a click elsewhere, so that Space and Enter reach it again. */
export function focusConsole() {
  byId("screen", HTMLElement).focus({ preventScroll: true });
}
