// One seat: its name, tokens, hand and discards, and what is known about it.

/** @import { Scene, Seat } from "../types.js" */
import { cameo, cardFace, persona } from "../cards.js";
import { counted, h, refresh, spoken } from "../dom.js";
import { icon } from "../icons.js";

export function token() {
  return h("img", { class: "token", src: "/pictures/token.svg", alt: "" });
}

/** @param {number} index */
export function portrait(index) {
  return h("img", { class: "portrait", src: `/pictures/seat-${index % 4}.svg`, alt: "" });
}

export class SeatView {
  /** Free for anything to be shown with this seat. The table never touches its children. */
  overlay = h("div", { class: "seat-overlay" });
  tokens = h("span", { class: "tokens" });
  /** Shows what a click on this seat would do. */
  aim = h("span", { class: "aim" });
  #name = h("h2", { class: "name" });
  #badges = h("div", { class: "badges" });
  #discards = h("div", { class: "discards" });
  #marks = h("span", { class: "marks" });

  /**
   * @param {number} index
   * @param {boolean} own Whether it is the viewer's, whose cards are buttons. Another's hand is one button.
   */
  constructor(index, own) {
    this.index = index;
    this.own = own;
    this.hand = own ? h("div", { class: "hand" }) : h("button", { class: "hand", disabled: true });
    this.place = h("div", { class: "place" }, this.hand, this.#marks, this.aim);
    this.element = h(
      "div",
      { class: `seat ${own ? "own" : "rival"}`, "data-seat": index, role: "group" },
      h("div", { class: "plate" }, portrait(index), this.#name, this.tokens),
      this.place,
      this.#badges,
      this.#discards,
      this.overlay,
    );
  }

  get cards() {
    return /** @type {HTMLElement[]} */ ([...this.hand.querySelectorAll(".card")]);
  }

  /** @param {Scene} scene */
  show(scene) {
    const seat = scene.seats[this.index];
    const won = scene.result?.winners.includes(this.index) ?? false;
    const states = {
      turn: scene.turn === this.index,
      targeted: scene.playing?.target === this.index,
      out: seat.out,
      protected: seat.protected,
      winner: won,
    };
    for (const [state, on] of Object.entries(states)) this.element.classList.toggle(state, on);
    this.element.setAttribute("aria-label", this.own ? `${seat.name} (you)` : seat.name);
    this.#name.textContent = seat.name;
    refresh(this.tokens, [seat.tokens, scene.goal], () => tokens(seat.tokens, scene.goal));
    refresh(this.hand, seat.hand, () => this.#hand(seat));
    const seen = seat.hand.includes(null) ? seat.known : null;
    refresh(this.#marks, [seen, seat.out], () => [
      seen !== null &&
        h("span", { class: "seen" }, cameo(seen), h("span", {}, `Seen: ${persona(seen).name}`)),
      seat.out && h("span", { class: "out-mark" }, "Out"),
    ]);
    const badges = this.#badgesOf(scene, seat, won);
    refresh(this.#badges, badges, () =>
      badges.map(({ kind, text, title }) => h("span", { class: `badge ${kind}`, title }, icon(kind), text)),
    );
    refresh(this.#discards, seat.discards, () => discards(seat));
  }

  /** @param {Seat} seat */
  #hand(seat) {
    if (!this.own)
      return [spoken(`${seat.name}: ${seat.hand.length ? "" : "no card"}`), ...seat.hand.map(cardFace)];
    return seat.hand.map((card) => {
      const effect = card !== null && spoken(persona(card).effect);
      return h("button", { class: "held", "aria-disabled": "true" }, cardFace(card), effect);
    });
  }

  /**
   * @param {Scene} scene
   * @param {Seat} seat
   * @param {boolean} won
   */
  #badgesOf(scene, seat, won) {
    /** @type {{kind: "crown" | "shield" | "eye" | "quill", text: string, title?: string}[]} */
    const badges = [];
    if (won) badges.push({ kind: "crown", text: "Winner" });
    if (seat.protected) badges.push({ kind: "shield", text: "Protected" });
    if (seat.spared) {
      const title = "Out of courtesy, nobody targets you before your first move of a round.";
      badges.push({ kind: "quill", text: "Spared until your first move", title });
    }
    if (seat.knows_yours) badges.push({ kind: "eye", text: "Knows your card" });
    const watchers = scene.seats.filter((other) => other.knows_yours).map((other) => other.name);
    if (this.own && watchers.length) {
      const which = seat.hand.length > 1 && seat.hand[0] !== null ? persona(seat.hand[0]).name : "Card";
      badges.push({ kind: "eye", text: `${which} seen by ${new Intl.ListFormat("en-GB").format(watchers)}` });
    }
    return badges;
  }
}

/**
 * @param {number} count
 * @param {number | null} goal
 */
function tokens(count, goal) {
  const shown = h(
    "span",
    { "aria-hidden": "true" },
    h("b", {}, String(count)),
    goal !== null && ` of ${goal}`,
  );
  return [token(), shown, spoken(goal === null ? counted(count, "token") : `${count} of ${goal} tokens`)];
}

/** @param {Seat} seat */
function discards(seat) {
  const row = h("span", { class: "row" }, ...seat.discards.map((card) => h("span", {}, cameo(card))));
  return [row, h("span", { class: "total" }, "Discard total ", h("b", {}, String(seat.total)))];
}
