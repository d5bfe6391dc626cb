// Beside the table, so that there is nothing to remember: the unseen cards, the log, and who a card was.

/** @import { Entry, Scene } from "./types.js" */
import { cameo, cards, persona } from "./cards.js";
import { h, refresh, spoken } from "./dom.js";
import { icon } from "./icons.js";
import { openPersona } from "./rules.js";

export class Ledger {
  #counts = cards.map(({ value, copies, persona }) => {
    const left = h("span", { class: "left" });
    const name = h("span", { class: "name", "aria-hidden": "true" }, persona.name);
    const button = h("button", { class: "count", click: () => openPersona(value) }, cameo(value), name, left);
    return { value, copies, left, button };
  });
  #log = h("ol", { class: "log", tabindex: 0, "aria-label": "This round so far" });
  #heading = h("h2", {}, "This round");
  #lore = h("div", { class: "lore" });
  /** @type {number | undefined} */
  #latest;

  constructor() {
    const toggle = h("button", { class: "log-toggle", "aria-expanded": "false" }, icon("quill"), "Log");
    toggle.addEventListener("click", () => {
      toggle.setAttribute("aria-expanded", String(this.element.classList.toggle("reading")));
      this.#log.scrollTop = this.#log.scrollHeight;
    });
    const counter = h("div", { class: "counter" }, ...this.#counts.map(({ button }) => button));
    this.element = h(
      "aside",
      { class: "ledger", "aria-label": "Unseen cards and log" },
      h("div", { class: "unseen" }, h("h2", {}, "Unseen cards"), counter),
      toggle,
      h("div", { class: "story" }, this.#heading, this.#log),
      this.#lore,
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    for (const { value, copies, left, button } of this.#counts) {
      const count = scene.unseen[value];
      button.classList.toggle("gone", count === 0);
      button.title = `You have not seen ${count} of the ${copies}`;
      refresh(left, count, () => [
        h("b", {}, String(count)),
        h("span", {}, ` of ${copies}`),
        spoken(" unseen"),
      ]);
    }
    this.#heading.textContent = `Round ${scene.number}`;
    scene.log.forEach((entry, index) => {
      const line = this.#log.children[index] ?? this.#log.appendChild(h("li"));
      line.classList.toggle("own", entry.seat === scene.viewer);
      refresh(line, entry, () => paragraph(entry));
    });
    while (this.#log.children.length > scene.log.length) this.#log.lastElementChild?.remove();
    const latest = scene.playing?.card ?? scene.pile.at(-1) ?? scene.seats[scene.viewer].hand[0] ?? undefined;
    if (latest !== undefined && latest !== this.#latest) this.introduce(latest);
    this.#latest = latest;
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /**
   * Show a persona's line of history.
   * @param {number} value
   */
  introduce(value) {
    const { name, person, history } = persona(value);
    refresh(this.#lore, value, () => [h("h2", {}, `${name}: ${person}`), h("p", {}, history)]);
  }
}

/** @param {Entry} entry */
function paragraph({ card, text }) {
  return [
    h("span", { class: "mark", "aria-hidden": "true" }, card !== null && cameo(card)),
    h("span", {}, text),
  ];
}
