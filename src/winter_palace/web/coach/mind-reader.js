// The mind-reader: on the player's turn, the chances of each hidden card, laid over it.

/** @import { Game } from "../game.js" */
/** @import { Mind } from "./types.js" */
import { cards } from "../cards.js";
import { h, spoken } from "../dom.js";
import { causeOf, consult } from "./consult.js";
import { meter, percent } from "./figures.js";

const KEY = "mind-reader";

export class MindReader {
  on = localStorage.getItem(KEY) === "on";
  /** @type {HTMLElement[]} */
  #shown = [];
  #asking = new AbortController();
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.addEventListener("busy", () => this.#clear());
    game.addEventListener("state", () => this.#read());
  }

  toggle() {
    this.on = !this.on;
    localStorage.setItem(KEY, this.on ? "on" : "off");
    this.#read();
  }

  #clear() {
    this.#asking.abort();
    for (const element of this.#shown.splice(0)) element.remove();
  }

  async #read() {
    const { state, table, busy } = this.#game;
    this.#clear();
    if (!this.on || busy || !state.scene.choices.length) return;
    const { signal } = (this.#asking = new AbortController());
    try {
      for (const mind of /** @type {Mind[]} */ (await consult("minds", { revision: state.revision }, signal))) {
        const seat = table.seats[mind.seat];
        this.#shown.push(seat.place.appendChild(holding(mind)), seat.overlay.appendChild(suspicion(mind)));
      }
    } catch (error) {
      if (!signal.aborted) table.say("Your turn.", `The mind-reader failed. ${causeOf(error)}`);
    }
  }
}

/** @param {Mind} mind */
function holding({ name, holds }) {
  const most = Math.max(...holds);
  const rows = cards.map(({ value, persona }, index) => {
    const chance = holds[index];
    const label = h("span", {}, h("b", {}, String(value)), " ", h("span", { class: "long" }, persona.name));
    const kind = chance === most ? "likeliest" : chance < 1e-9 && "ruled-out";
    return h("li", { class: kind }, meter(chance / most), label, " ", h("span", {}, percent(chance)));
  });
  return h("ul", { class: "holding", "aria-label": `The chance of each card in ${name}’s hand` }, ...rows);
}

/** @param {Mind} mind */
function suspicion({ name, suspects }) {
  const ranked = cards
    .map(({ persona }, index) => ({ card: persona.name, chance: suspects?.[index] ?? 0 }))
    .toSorted((one, other) => other.chance - one.chance);
  const likeliest = ranked.slice(0, 2).filter(({ chance }) => chance >= 0.005);
  const title = `What ${name} probably thinks that you held before this draw`;
  return h(
    "p",
    { class: "suspicion", title },
    h("i", {}, spoken(`${name} `), "Thinks you hold"),
    ...likeliest.map(({ card, chance }) => h("span", {}, ` ${card} `, h("b", {}, percent(chance)))),
  );
}
