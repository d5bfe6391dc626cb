// The frame of a line chart. Places are given in percent, so it fits any box and its words keep their size.

/** @import { Child } from "../dom.js" */
import { h, svg } from "../dom.js";

/** @typedef {{x: number, y: number}} Spot From 0 to 1, with `y` rising. */

/** @param {number} share */
export function across(share) {
  return `${(share * 100).toFixed(2)}%`;
}

/** @param {number} share */
export function up(share) {
  return across(1 - share);
}

/**
 * @param {string} description What a screen reader says in its place.
 * @param {{y: number, label: string, kind?: string}[]} levels Ruled lines.
 * @param {...Child} marks
 */
export function plot(description, levels, ...marks) {
  const ruled = levels.flatMap(({ y, label, kind }) => [
    svg("line", { class: kind ?? "rule", x1: 0, x2: "100%", y1: up(y), y2: up(y) }),
    svg("text", { class: "level", x: -8, y: up(y), dy: "0.3em" }, label),
  ]);
  return h("div", { class: "plot" }, svg("svg", { role: "img", "aria-label": description }, ...ruled, ...marks));
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {string} kind
 */
export function segment(from, to, kind) {
  return svg("line", { class: kind, x1: across(from.x), y1: up(from.y), x2: across(to.x), y2: up(to.y) });
}

/**
 * @param {Spot} spot
 * @param {string} kind
 * @param {string} title
 */
export function dot({ x, y }, kind, title) {
  return svg("circle", { class: kind, cx: across(x), cy: up(y), r: 4 }, svg("title", {}, title));
}

/**
 * The ground under a line.
 * @param {Spot[]} spots
 */
export function shade(spots) {
  const outline = spots.length ? [{ x: spots[0].x, y: 0 }, ...spots, { x: spots[spots.length - 1].x, y: 0 }] : [];
  const corners = outline.map(({ x, y }) => `${x},${1 - y}`).join(" ");
  return svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, svg("polygon", { class: "shade", points: corners }));
}

/**
 * A label under the plot.
 * @param {number} x
 * @param {string} label
 */
export function tick(x, label) {
  return svg("text", { class: "tick", x: across(x), y: "100%", dy: "1.25em" }, label);
}

/**
 * What each kind of mark stands for.
 * @param {...[string, string]} entries A class and its meaning.
 */
export function chartKey(...entries) {
  const items = entries.map(([kind, means]) => h("span", {}, h("i", { class: `swatch ${kind}` }), means));
  return h("p", { class: "chart-key" }, ...items);
}
