// Panels over the table. While one is open, the game waits.

/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** Fires "change" when a dialog opens or closes. */
export const dialogs = new EventTarget();

export function dialogIsOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Open a modal panel, which removes itself once it is closed.
 * @param {string} title
 * @param {string} kind Its class.
 * @param {...Child} content
 */
export function openDialog(title, kind, ...content) {
  const close = h(
    "button",
    { class: "round", "aria-label": "Close", click: () => dialog.close() },
    icon("close"),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title },
    h("div", { class: "heading" }, h("h2", {}, title), close),
    h("div", { class: "content", tabindex: 0, role: "group", "aria-label": title }, ...content),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    dialogs.dispatchEvent(new Event("change"));
  });
  document.body.append(dialog);
  dialog.showModal();
  dialogs.dispatchEvent(new Event("change"));
  return dialog;
}

/**
 * Tell the player something. Resolves once they have read it.
 * @param {string} title
 * @param {string} message
 * @param {string} answer The button's words.
 */
export function inform(title, message, answer) {
  const button = h("button", { class: "button primary", click: () => dialog.close() }, answer);
  const dialog = openDialog(
    title,
    "notice",
    h("p", { role: "alert" }, message),
    h("div", { class: "buttons" }, button),
  );
  button.focus();
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
