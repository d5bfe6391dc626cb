// Beside the table, so that there is nothing to remember: the unseen cards, the log, and who a card was.

/** @import { CardSet } from "./cards.js" */
/** @import { LogEntry, Scene } from "./types.js" */
import { cardSet } from "./cards.js";
import { openDialog } from "./dialog.js";
import { fill, h, refresh, spoken } from "./dom.js";
import { icon } from "./icons.js";
import { labelled, tr } from "./language.js";
import { cast } from "./rules.js";

/** A log that is scrolled to within this many pixels of its end follows the play. */
const NEAR_END = 24;

export class Ledger {
  /** @type {LogEntry[]} The last round's log, which is kept above this one's. */
  previous = [];
  /** One control, because ten of them would not each fit a finger on a phone. */
  #counter = h("button", { class: "counter", hidden: true, click: () => this.#openCards() });
  /** @type {Scene["unseen"]} */
  #unseen = {};
  /** @type {{value: number, left: HTMLElement, element: HTMLElement}[]} */
  #counts = [];
  #earlier = new RoundLog();
  #current = new RoundLog();
  #log = h("div", { class: "log", tabindex: 0, role: "group", "aria-label": tr("The moves so far") });
  #story = h("div", { class: "story" }, this.#log);
  #lore = h("div", { class: "lore" });
  /** @type {CardSet | null} */
  #cards = null;
  #number = 0;
  #following = true;
  /** @type {number | undefined} */
  #latest;

  /** @param {{onRead?: () => void}} [hooks] `onRead` is called when the player turns to the log. */
  constructor({ onRead = () => {} } = {}) {
    const log = this.#log;
    for (const gesture of ["wheel", "pointerdown", "keydown"])
      log.addEventListener(gesture, onRead, { passive: true });
    log.addEventListener("scroll", () => {
      this.#following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
    });
    new ResizeObserver(() => this.#follow()).observe(log);
    this.element = h(
      "aside",
      { class: "ledger", "aria-label": tr("Unseen cards and log") },
      h("div", { class: "unseen" }, h("h2", {}, tr("Unseen cards")), this.#counter),
      h("button", { class: "log-toggle", click: () => this.#openLog() }, icon("quill"), tr("Log")),
      this.#story,
      this.#lore,
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const cards = cardSet(scene.rules);
    if (cards !== this.#cards) this.#lay(cards);
    this.#unseen = scene.unseen;
    for (const { value, left, element } of this.#counts) {
      const [count, { copies }] = [scene.unseen[value], cards.card(value)];
      element.classList.toggle("gone", count === 0);
      element.title = tr("You have not seen {number} of the {total}", { number: count, total: copies });
      refresh(left, count, () => [
        h("b", {}, String(count)),
        h("span", { class: "of" }, ` ${tr("of")} `),
        String(copies),
        spoken(` ${tr("unseen")}`),
      ]);
    }
    if (scene.number !== this.#number) {
      // The finished round keeps its lines, so that they stay put under the eyes of whoever is reading them.
      [this.#earlier, this.#current] = [this.#current, this.#earlier];
      this.#log.append(this.#current.element);
      this.#number = scene.number;
    }
    this.#earlier.show(tr("The round before"), this.previous, scene, cards);
    this.#current.show(tr("Round {number}", { number: scene.number }), scene.log, scene, cards);
    const latest = scene.playing?.card ?? scene.pile.at(-1) ?? scene.seats[scene.near].hand[0] ?? undefined;
    if (latest !== undefined && latest !== this.#latest) this.introduce(latest);
    this.#latest = latest;
    this.#follow();
  }

  /**
   * Show a persona's line of history.
   * @param {number} value
   */
  introduce(value) {
    if (!this.#cards?.values.includes(value)) return;
    const [name, { person, history }] = [this.#cards.name(value), this.#cards.card(value).persona];
    refresh(this.#lore, name, () => [h("h2", {}, labelled(name, person)), h("p", {}, history)]);
  }

  /** @param {CardSet} cards */
  #lay(cards) {
    this.#cards = cards;
    this.#counts = cards.values.map((value) => {
      const left = h("span", { class: "left" });
      const name = h("span", { class: "name", "aria-hidden": "true" }, cards.name(value));
      return { value, left, element: h("span", { class: "count" }, cards.cameo(value), name, left) };
    });
    this.element.style.setProperty("--kinds", String(cards.values.length));
    this.element.style.setProperty("--half", String(Math.ceil(cards.values.length / 2)));
    fill(this.#counter, ...this.#counts.map(({ element }) => element));
    this.#counter.hidden = false;
    [this.#earlier, this.#current] = [new RoundLog(), new RoundLog()];
    fill(this.#log, this.#earlier.element, this.#current.element);
    this.#latest = undefined;
    this.#following = true;
  }

  #openCards() {
    if (!this.#cards) return;
    openDialog(tr("Unseen cards"), "cards", cast(this.#cards, ({ value, copies }) => tr("{number} of {total} unseen", { number: this.#unseen[value], total: copies })));
  }

  #follow() {
    if (this.#following) this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** Where the log has no room beside the table, it is read in a panel, and the game waits. */
  #openLog() {
    this.#following = true;
    openDialog(tr("Log"), "reading", this.#log).addEventListener("close", () => this.#story.append(this.#log));
    this.#follow();
  }
}

class RoundLog {
  #heading = h("h2");
  #lines = h("ol");
  element = h("div", { class: "round-log", hidden: true }, this.#heading, this.#lines);

  /**
   * @param {string} heading
   * @param {LogEntry[]} entries
   * @param {Scene} scene
   * @param {CardSet} cards
   */
  show(heading, entries, { viewer }, cards) {
    this.element.hidden = !entries.length;
    this.#heading.textContent = heading;
    entries.forEach(({ seat, card, text }, index) => {
      const line = this.#lines.children[index] ?? this.#lines.appendChild(h("li"));
      line.classList.toggle("mine", seat !== null && seat === viewer);
      refresh(line, [card, text], () => [
        h("span", { class: "mark", "aria-hidden": "true" }, card !== null && cards.cameo(card)),
        h("span", {}, text),
      ]);
    });
    while (this.#lines.children.length > entries.length) this.#lines.lastElementChild?.remove();
  }
}
