// A control ignores a click that began before it was there. The second half of a double tap began with the
// first half, so it cannot land on whatever the first half brought into view, uncovered, moved or switched.

import { frontLayer } from "./dialog.js";

const CONTROLS = "button, a, label, input, select, dialog, .seat";
/** A press this soon after a click, in milliseconds, and this near it, in pixels, is part of the same gesture. */
const SOON = 450;
const NEAR = 28;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {switched: string | null}} Pose */

export function guardDoubleTaps() {
  /** @type {Map<Element, Pose>} The controls that were there when the gesture began. */
  let present = new Map();
  /** @type {(Point & {time: number}) | null} */
  let lastClick = null;
  let pressed = false;

  /** @param {PointerEvent} event */
  const followUp = (event) => lastClick && event.timeStamp - lastClick.time < SOON && near(event, lastClick);
  /** @param {PointerEvent} event */
  const moved = (event) => {
    if (!followUp(event)) lastClick = null;
  };
  /** @param {PointerEvent} event */
  const press = (event) => {
    pressed = true;
    if (!followUp(event)) present = controlsPresent();
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    // A key, a screen reader or a script clicks without a press.
    if (!pressed || event.detail === 0) return;
    pressed = false;
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    const [then, now] = control ? [present.get(control), poseOf(control)] : [];
    if (now && !(then && near(then, now) && then.switched === now.switched)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastClick = { x: event.x, y: event.y, time: event.timeStamp };
  };
  addEventListener("pointermove", moved, true);
  addEventListener("pointerdown", press, true);
  addEventListener("click", click, true);
}

function controlsPresent() {
  const layer = frontLayer();
  const controls = [layer, ...layer.querySelectorAll(CONTROLS)];
  return new Map(controls.filter((one) => one.getClientRects().length).map((one) => [one, poseOf(one)]));
}

/**
 * @param {Element} control
 * @returns {Pose}
 */
function poseOf(control) {
  const { x, y } = control.getBoundingClientRect();
  return { x, y, switched: control.getAttribute("aria-pressed") ?? control.getAttribute("aria-expanded") };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function near(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) < NEAR;
}
