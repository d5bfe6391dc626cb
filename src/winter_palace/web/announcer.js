// What screen readers are told as it happens.

import { h } from "./dom.js";

const KEPT = 40;

export const announcer = h("div", { id: "announcer", class: "spoken", "aria-live": "polite" });

/** @param {string} sentence */
export function announce(sentence) {
  announcer.append(h("p", {}, sentence));
  if (announcer.childElementCount > KEPT) announcer.firstElementChild?.remove();
}
