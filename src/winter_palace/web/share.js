// Text to pass on: shown whole, with a button that copies it.

import { h } from "./dom.js";

/**
 * @param {string} label What the text is.
 * @param {string} text
 */
export function shareBox(label, text) {
  const box = h("textarea", { readonly: true, rows: 3, "aria-label": label }, text);
  box.addEventListener("focus", () => box.select());
  const status = h("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      // A page served over plain HTTP, as to a phone at home, has no clipboard.
      box.focus();
      status.textContent = "It is selected: copy it from here.";
    }
  };
  return h("div", { class: "share" }, box, h("button", { class: "button primary", click: copy }, "Copy"), status);
}
