// The cards' pictures and words.

/** @import { Card } from "./types.js" */
import { ask } from "./api.js";
import { h } from "./dom.js";

/** @type {Card[]} */
export const cards = [];

export async function loadCards() {
  cards.push(...(await ask("/api/cards")));
}

/** @type {HTMLImageElement[]} Held here so that the browser keeps them drawn and ready. */
const preloaded = [];

/** Fetch the pictures now, so that no card turns over blank, and the last page needs no server. */
export async function preloadPictures() {
  const faces = cards.flatMap(({ value }) => [picture(`card-${value}`), picture(`cameo-${value}`)]);
  preloaded.push(...faces, picture("back"), h("img", { src: "/pictures/candles.svg" }));
  await Promise.all(preloaded.map((image) => new Promise((done) => (image.onload = image.onerror = done))));
}

/** @param {number} value */
export function persona(value) {
  const card = cards.find((card) => card.value === value);
  if (!card) throw new RangeError(`there is no card of value ${value}`);
  return card.persona;
}

/**
 * Such as "Baron (3)".
 * @param {number} value
 */
function cardLabel(value) {
  return `${persona(value).name} (${value})`;
}

/**
 * A whole card: face up, or face down for `null`.
 * @param {number | null} value
 */
export function cardFace(value) {
  const image = picture(value === null ? "back" : `card-${value}`);
  image.alt = value === null ? "A face-down card" : cardLabel(value);
  return h("span", { class: "card", "data-card": value }, image);
}

/**
 * A cameo with its value, which stays legible at any size.
 * @param {number} value
 */
export function cameo(value) {
  const label = cardLabel(value);
  const attributes = { class: "cameo", "data-card": value, role: "img", "aria-label": label, title: label };
  return h("span", attributes, picture(`cameo-${value}`), h("b", {}, String(value)));
}

/** @param {string} name */
function picture(name) {
  return h("img", { src: `/art/${name}.svg`, alt: "", draggable: "false" });
}
