// Keyboard shortcuts, which work on any layout and wherever the focus is.

import { frontLayer } from "./dialog.js";

/**
 * Hear the keys that are meant for `owner`: all of them, unless a panel covers it or the player is typing.
 * @param {Element} owner
 * @param {(key: string, event: KeyboardEvent) => boolean} handle Gives true if it has used the key.
 * @param {AbortSignal} [signal]
 */
export function listenForKeys(owner, handle, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const { target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    const typing = target instanceof Element && target.matches("input, select, textarea");
    if (ctrlKey || metaKey || altKey || defaultPrevented || typing || !frontLayer().contains(owner)) return;
    if (handle(keyName(event), event)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * A digit, a small Latin letter, or a name such as "Enter". A key that types something else, as on a Russian,
 * Arabic or French keyboard, goes by its place.
 * @param {KeyboardEvent} event
 */
export function keyName({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  // With Num Lock off, the number pad's keys are arrows.
  if (/^(Arrow|Home|End|Page)/.test(key)) return key;
  return /^(?:Digit|Numpad|Key)(.)$/.exec(code)?.[1].toLowerCase() ?? key;
}

/**
 * Move the focus round a ring of controls, if `key` is an arrow. Gives true if it was.
 * @param {string} key
 * @param {Iterable<Element>} controls
 */
export function rove(key, controls) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  const ring = /** @type {HTMLElement[]} */ ([...controls]);
  if (!step || !ring.length) return false;
  const at = ring.findIndex((control) => control === document.activeElement);
  ring.at(at < 0 ? 0 : (at + step) % ring.length)?.focus();
  return true;
}
