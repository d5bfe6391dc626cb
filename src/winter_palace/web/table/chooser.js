// Making a move: the card, then its target, then the guess. It only narrows down the options that it is given.

/** @import { Choice, Move, Option } from "../types.js" */
/** @import { Table } from "./table.js" */
import { announce } from "../announcer.js";
import { cameo, persona } from "../cards.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";

export class Chooser {
  /** Which card of the hand was picked last, so that the right one of two alike flies. */
  lastPicked = 0;
  /** @type {Choice[]} */
  #choices = [];
  /** @type {number | null} Which card of the hand has been picked up. */
  #picked = null;
  /** @type {Option[]} What the clicks so far still allow. */
  #options = [];
  /** @type {Map<string, () => void>} What each number key does just now. */
  #keys = new Map();
  #table;
  #onMove;

  /**
   * @param {Table} table
   * @param {(move: Move) => void} onMove
   */
  constructor(table, onMove) {
    this.#table = table;
    this.#onMove = onMove;
    table.element.addEventListener("click", (event) => this.#click(event));
    table.element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    this.#choices = choices;
    this.#picked = null;
    this.#reset();
    if (!choices.length) return;
    const barred = choices.find((choice) => choice.forbidden);
    const last = this.#table.scene?.last_turn
      ? "This is the last move: the highest card left wins."
      : undefined;
    this.#ask("Your turn. Choose a card to play.", barred?.forbidden ?? last);
    choices.forEach((choice, index) => this.#keys.set(String(choice.card), () => this.#pick(index)));
    this.#focus(this.#held[choices.findIndex((choice) => !choice.forbidden)]);
  }

  get #held() {
    return /** @type {HTMLElement[]} */ ([...this.#table.element.querySelectorAll(".held")]);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const clicked = /** @type {Element} */ (event.target);
    const held = this.#held.findIndex((card) => card.contains(clicked));
    const seat = this.#table.seats.find((seat) => !seat.own && seat.place.contains(clicked));
    // The second half of a double click must neither put the card down again nor play the next turn's.
    if (held >= 0 && event.detail > 1) return;
    if (held >= 0 && held === this.#picked) this.offer(this.#choices);
    else if (held >= 0) this.#pick(held);
    else if (seat) this.#aim(seat.index);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#choices.length) return;
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const action = this.#keys.get(event.key);
    // A key that is held down must not go on to make the next choice as well.
    if (event.repeat && (action || event.key === "Enter")) return event.preventDefault();
    if (event.key === "Escape" && this.#picked !== null) this.offer(this.#choices);
    else if (step) this.#rove(step);
    else if (action) action();
    else return;
    event.preventDefault();
  }

  /** @param {number} step */
  #rove(step) {
    const { element, prompt } = this.#table;
    const asked = prompt.querySelectorAll("button");
    const targets = element.querySelectorAll("button.hand:enabled, .caption button");
    const ring = /** @type {HTMLElement[]} */ ([
      ...(asked.length ? asked : targets.length ? targets : this.#held),
    ]);
    const at = ring.findIndex((button) => button === document.activeElement);
    ring.at((at + step) % ring.length)?.focus();
  }

  /** @param {number} index */
  #pick(index) {
    const choice = this.#choices[index];
    if (!choice) return;
    if (choice.forbidden) {
      this.offer(this.#choices);
      this.#ask(`You may not play the ${persona(choice.card).name} now.`, choice.forbidden);
      return;
    }
    this.#picked = this.lastPicked = index;
    this.#reset();
    if (choice.options[0].move.target === undefined) this.#settle(choice.options[0]);
    else this.#askTarget(choice);
  }

  /** @param {Choice} choice */
  #askTarget(choice) {
    const { name, effect } = persona(choice.card);
    this.#options = choice.options;
    this.#table.say(`Play the ${name} on whom? Choose their card. `);
    announce(`Play the ${name} on whom? ${effect}`);
    this.#markTargets().forEach((seat, place) => this.#keys.set(String(place + 1), () => this.#aim(seat)));
    const viewer = this.#table.scene?.viewer;
    if (viewer !== undefined && choice.options.some((option) => option.move.target === viewer)) {
      const yourself = h(
        "button",
        { class: "button small yourself", click: () => this.#aim(viewer) },
        "Or yourself",
      );
      this.#table.caption.firstElementChild?.append(yourself);
      this.#keys.set("0", () => this.#aim(viewer));
    }
    this.#focus(this.#table.element.querySelector("button.hand:enabled, .yourself"));
  }

  /** Light up the seats that may be chosen, and give all the others' numbers from left to right. */
  #markTargets() {
    const { seats, scene } = this.#table;
    const viewer = scene?.viewer ?? 0;
    const rivals = [...seats.slice(viewer + 1), ...seats.slice(0, viewer)];
    for (const seat of rivals) {
      const option = this.#options.find((option) => option.move.target === seat.index);
      seat.hand.toggleAttribute("disabled", !option);
      seat.element.classList.toggle("open", Boolean(option));
      seat.aim.textContent = option ? (option.note ?? "Choose") : "";
      if (option?.note) seat.hand.setAttribute("aria-description", option.note);
    }
    return rivals.map((seat) => seat.index);
  }

  /** @param {number} target */
  #aim(target) {
    const options = this.#options.filter((option) => option.move.target === target);
    if (!options.length) return;
    for (const seat of this.#table.seats) seat.element.classList.toggle("chosen", seat.index === target);
    if (options[0].move.guess === undefined) this.#settle(options[0]);
    else this.#askGuess(target, options);
  }

  /**
   * @param {number} target
   * @param {Option[]} options
   */
  #askGuess(target, options) {
    const scene = this.#table.scene;
    if (!scene) return;
    this.#keys.clear();
    const guesses = options.map((option) => {
      const guess = option.move.guess ?? 0;
      const left = scene.unseen[guess];
      const seen = scene.seats[target].known === guess;
      this.#keys.set(String(guess), () => this.#settle(option));
      return h(
        "button",
        {
          class: `guess ${seen ? "sure" : left ? "" : "gone"}`,
          "data-guess": guess,
          click: () => this.#settle(option),
        },
        cameo(guess),
        h("span", { "aria-hidden": "true" }, persona(guess).name),
        h("small", {}, seen ? "you saw it" : left ? `${left} unseen` : "none unseen"),
      );
    });
    const note = options[0].note ? `${options[0].note}, but a guess must still be named.` : undefined;
    this.#open(
      `Which card does ${scene.seats[target].name} hold?`,
      note,
      h("div", { class: "guesses" }, ...guesses),
    );
    this.#focus(guesses[0]);
  }

  /** @param {Option} option */
  #settle({ move, warning }) {
    const play = () => {
      this.offer([]);
      this.#table.say("");
      this.#onMove(move);
    };
    if (!warning) return play();
    this.#keys.clear();
    const back = h(
      "button",
      { class: "button primary", click: () => this.offer(this.#choices) },
      "Choose again",
    );
    const anyway = h("button", { class: "button", click: play }, "Play it anyway");
    this.#open(warning, undefined, h("div", { class: "buttons" }, back, anyway));
    this.#focus(back);
  }

  /**
   * @param {string} question
   * @param {string | undefined} note
   * @param {HTMLElement} answers
   */
  #open(question, note, answers) {
    const heading = h("p", { class: "question" }, question, note && h("small", {}, note));
    fill(
      this.#table.prompt,
      h("div", { class: "panel", role: "group", "aria-label": question }, heading, answers),
    );
    this.#table.say("");
    announce(`${question} ${note ?? ""}`);
  }

  /**
   * @param {string} sentence
   * @param {string} [detail]
   */
  #ask(sentence, detail) {
    this.#table.say(sentence, detail);
    announce(`${sentence} ${detail ?? ""}`);
  }

  #reset() {
    const { element, prompt, seats } = this.#table;
    // Whatever has the focus is about to vanish, and the keyboard must not be sent back to the top of the page.
    if (document.activeElement?.matches(".hand, .held, .prompt *, .yourself")) this.#focus(element);
    this.#options = [];
    this.#keys.clear();
    fill(prompt);
    element.classList.toggle("choosing", this.#choices.length > 0);
    for (const seat of seats) {
      seat.element.classList.remove("chosen");
      seat.hand.removeAttribute("aria-description");
    }
    this.#markTargets();
    this.#held.forEach((button, index) => {
      const choice = this.#choices[index];
      button.setAttribute("aria-disabled", String(!choice || choice.forbidden !== null));
      button.setAttribute("aria-pressed", String(index === this.#picked));
      button.classList.toggle("forbidden", Boolean(choice?.forbidden));
      button.title = choice?.forbidden ?? "";
      button.querySelector(".bar")?.remove();
      if (choice?.forbidden) button.append(h("span", { class: "bar" }, icon("barred"), "Forbidden"));
    });
  }

  /**
   * Move the focus, unless the player has taken it somewhere else.
   * @param {Element | null | undefined} element
   */
  #focus(element) {
    const active = document.activeElement;
    const free =
      active === document.body || (this.#table.element.contains(active) && !active?.closest(".actions"));
    if (free && element instanceof HTMLElement) element.focus({ preventScroll: true });
  }
}
