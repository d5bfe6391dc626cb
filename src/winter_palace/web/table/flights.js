// Things that move above the table. Each is a stand-in, so the table beneath is always drawn as it is.

/** @import { Pace } from "../pace.js" */
/** @import { Table } from "./table.js" */
import { h, svg } from "../dom.js";

/** @typedef {{x: number, y: number, width: number, turn: number}} Spot A card's centre, width and angle. */

export class Flights {
  #table;
  #air;
  #pace;

  /**
   * @param {Table} table
   * @param {Pace} pace
   */
  constructor(table, pace) {
    this.#table = table;
    this.#air = table.air;
    this.#pace = pace;
  }

  /**
   * @param {HTMLElement} element
   * @returns {Spot}
   */
  spot(element) {
    const [box, air] = [element.getBoundingClientRect(), this.#air.getBoundingClientRect()];
    const turn = parseFloat(getComputedStyle(element).rotate) || 0;
    return {
      x: box.x + box.width / 2 - air.x,
      y: box.y + box.height / 2 - air.y,
      width: element.offsetWidth,
      turn,
    };
  }

  /**
   * Fly a card to where `landing` already lies, turning it over on the way if `was` is its other side.
   * @param {Spot} from
   * @param {number | null} was
   * @param {HTMLElement | undefined} landing
   * @param {number} time
   */
  async land(from, was, landing, time) {
    if (!this.#pace.moving || !landing) return;
    const to = this.spot(landing);
    const flier = this.#card(was, faceOf(landing), Math.max(from.width, to.width));
    landing.classList.add("away");
    await this.#carry(flier, from, to, time, was !== faceOf(landing));
    landing.classList.remove("away");
    flier.remove();
  }

  /**
   * Fly a card face down to beneath the deck.
   * @param {Spot} from
   * @param {number | null} was
   * @param {Spot} deck
   */
  async bury(from, was, deck) {
    if (!this.#pace.moving) return;
    const flier = this.#card(was, null, Math.max(from.width, deck.width));
    const below = { ...deck, y: deck.y + deck.width * 0.5 };
    await this.#carry(flier, from, below, 520, was !== null);
    flier.classList.add("beneath");
    await this.#carry(flier, below, deck, 240, false);
    flier.remove();
  }

  /**
   * Bring a card from a hand to `to`, show it as `face` while `shown` lasts, and put it back.
   * @param {HTMLElement | undefined} card
   * @param {number | null} face
   * @param {Spot} to
   * @param {() => Promise<unknown>} shown
   */
  async present(card, face, to, shown) {
    if (!this.#pace.moving || !card) return void (await shown());
    const [home, was] = [this.spot(card), faceOf(card)];
    const width = Math.max(home.width, to.width);
    const [out, back] = [this.#card(was, face, width), this.#card(face, was, width)];
    card.classList.add("away");
    back.classList.add("away");
    await this.#carry(out, home, to, 480, was !== face);
    await shown();
    out.remove();
    back.classList.remove("away");
    await this.#carry(back, to, home, 380, was !== face);
    card.classList.remove("away");
    back.remove();
  }

  /**
   * @param {HTMLElement} thing
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} time
   */
  async toss(thing, from, to, time) {
    if (!this.#pace.moving) return;
    const flier = this.#flier(from.width, thing);
    await this.#carry(flier, from, to, time, false);
    flier.remove();
  }

  /**
   * An arrow that grows from one card onto another, and stays until `clear`.
   * @param {Spot} from
   * @param {Spot} to
   */
  async point(from, to) {
    if (this.#pace.stretch === 0) return;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const [start, end] = [edge(from, angle), edge({ ...to, width: to.width * 0.6 }, angle + Math.PI)];
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const size = from.width / 7;
    const [neck, bow] = [Math.max(length - size * 1.5, 0), (length / 9) * Math.sign(to.x - from.x) * -1];
    const shaft = `M0 0Q${neck / 2} ${bow} ${neck} ${-size / 4}l${-size / 3} ${-size / 2}L${length} 0`;
    const d = `${shaft}L${neck - size / 3} ${size * 0.75}L${neck} ${size / 4}Q${neck / 2} ${bow + size / 4} 0 0z`;
    const arrow = svg("svg", { class: "arrow passing" }, svg("path", { d }));
    arrow.style.transform = `translate(${start.x}px, ${start.y}px) rotate(${angle}rad)`;
    this.#air.append(arrow);
    await this.#pace.animate(arrow.children[0], [{ scale: "0 0.4" }, { scale: "1" }], 300);
  }

  /**
   * Words stamped over a card, in place of any before them, until `clear`.
   * @param {Spot} at
   * @param {...(Node | string)} words
   */
  async stamp(at, ...words) {
    if (this.#pace.stretch === 0) return;
    this.#air.querySelector(".stamp")?.remove();
    const stamp = h("span", { class: "stamp passing" }, ...words);
    this.#air.append(stamp);
    const half = stamp.offsetWidth / 2;
    stamp.style.left = `${Math.max(half, Math.min(at.x, this.#air.offsetWidth - half))}px`;
    stamp.style.top = `${at.y}px`;
    await this.#pace.animate(
      stamp,
      [
        { scale: 1.8, opacity: 0 },
        { scale: 1, opacity: 1 },
      ],
      220,
    );
  }

  /**
   * Slide a card across from where it lay, as when a hand makes room.
   * @param {Spot} from
   * @param {HTMLElement} card
   */
  slide(from, card) {
    return this.#pace.animate(
      card,
      [{ translate: `${from.x - this.spot(card).x}px` }, { translate: "0px" }],
      400,
    );
  }

  clear() {
    for (const mark of this.#air.querySelectorAll(".passing")) mark.remove();
  }

  /**
   * @param {number | null} first
   * @param {number | null} then
   * @param {number} width
   */
  #card(first, then, width) {
    const { cards } = this.#table;
    const sides = h("span", { class: "sides" }, cards.face(then), first !== then && cards.face(first));
    return this.#flier(width, sides);
  }

  /**
   * @param {number} width
   * @param {HTMLElement} content
   */
  #flier(width, content) {
    const flier = h("span", { class: "flier" }, content);
    flier.style.width = `${width}px`;
    this.#air.append(flier);
    return flier;
  }

  /**
   * @param {HTMLElement} flier
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} time
   * @param {boolean} turnOver
   */
  async #carry(flier, from, to, time, turnOver) {
    const pose = (/** @type {Spot} */ { x, y, width, turn }) =>
      `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${turn}deg) scale(${width / flier.offsetWidth})`;
    flier.style.transform = pose(to);
    const turning = [{ transform: "rotateY(180deg)" }, { transform: "rotateY(0deg)" }];
    await Promise.all([
      this.#pace.animate(flier, [{ transform: pose(from) }, { transform: pose(to) }], time),
      turnOver && this.#pace.animate(flier.children[0], turning, time, "ease-in-out"),
    ]);
  }
}

/** @param {HTMLElement} card */
export function faceOf(card) {
  return card.dataset.card === undefined ? null : Number(card.dataset.card);
}

/**
 * Where a line from a card's centre leaves it.
 * @param {Spot} card
 * @param {number} angle
 */
function edge({ x, y, width }, angle) {
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const reach = Math.min((width * 0.5) / Math.abs(across), (width * 0.66) / Math.abs(down));
  return { x: x + across * reach, y: y + down * reach };
}
