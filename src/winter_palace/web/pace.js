// How long things take: the player's speed, and their wish for less motion.

/** @import { Speed } from "./types.js" */

/** @type {Record<Speed, {stretch: number, showdown: number}>} `showdown` is the pause on the shown hands. */
export const SPEEDS = {
  slow: { stretch: 1.7, showdown: 10000 },
  normal: { stretch: 1, showdown: 6500 },
  fast: { stretch: 0.45, showdown: 4000 },
  instant: { stretch: 0, showdown: 2500 },
};

const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Speed} */
let speed = "normal";

/** @param {Speed} chosen */
export function setSpeed(chosen) {
  speed = chosen;
}

export function showdownTime() {
  return SPEEDS[speed].showdown;
}

/** The clock of one telling, which can be cut short. Times are in milliseconds at normal speed. */
export class Pace {
  #hurried = false;
  /** @type {Set<() => void>} */
  #waiting = new Set();

  get stretch() {
    return this.#hurried ? 0 : SPEEDS[speed].stretch;
  }

  /** Whether things should be seen to move. Without motion there is still time to read. */
  get moving() {
    return this.stretch > 0 && !calm.matches;
  }

  hurry() {
    this.#hurried = true;
    for (const finish of this.#waiting) finish();
  }

  /** @param {number} time */
  async wait(time) {
    if (this.stretch === 0) return;
    await this.#until((done) => setTimeout(done, time * this.stretch));
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {number} time
   * @param {string} easing
   */
  async animate(element, keyframes, time, easing = "cubic-bezier(.3, .1, .2, 1)") {
    if (!this.moving) return;
    const animation = element.animate(keyframes, { duration: time * this.stretch, easing });
    await this.#until((done) => animation.finished.then(done, done));
    animation.cancel();
  }

  /** @param {(done: () => void) => void} start */
  #until(start) {
    return new Promise((resolve) => {
      const done = () => resolve(this.#waiting.delete(done));
      this.#waiting.add(done);
      start(done);
    });
  }
}
