// The cards' pictures and words.

/** @import { Card } from "./types.js" */
import { ask } from "./api.js";
import { h } from "./dom.js";

/** @type {Card[]} */
export const cards = [];

export async function loadCards() {
  cards.push(...(await ask("/api/cards")));
}

/** Fetch every picture now, so that no card turns over blank. */
export function preloadPictures() {
  return cards.flatMap(({ value }) => [picture(`card-${value}`), picture(`cameo-${value}`)]);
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
