// The coach's room: it covers the table, which waits, and shows one page at a time.

/** @import { Game } from "../game.js" */
/** @import { Place } from "./types.js" */
import { announcer } from "../announcer.js";
import { dialogs } from "../dialog.js";
import { fill, h } from "../dom.js";
import { causeOf } from "./consult.js";
import { coachIcon } from "./figures.js";
import { historyPage } from "./history.js";
import { lessonPage } from "./lesson.js";
import { progressPage } from "./progress.js";
import { puzzlesPage } from "./puzzles.js";
import { retryPage } from "./retry.js";
import { reviewPage } from "./review.js";

/**
 * What a page is given.
 * @typedef {object} Visit
 * @property {HTMLElement} body To fill.
 * @property {AbortSignal} signal Aborted when the page is left.
 * @property {(place: Place) => void} go
 * @property {() => void} leave Back to the table.
 * @property {(work: Promise<unknown>) => void} attempt Shows the cause if `work` fails.
 * @property {Game} game
 */

const TITLES = {
  history: "History",
  review: "Review",
  retry: "Try again",
  puzzles: "Puzzles",
  progress: "Progress",
  lesson: "Guided round",
};
const TABS = /** @type {const} */ (["history", "puzzles", "progress"]);

export class Study {
  #title = h("h2", { id: "coach-title", tabindex: -1 });
  #tabs = TABS.map((page) => h("button", { "data-page": page, click: () => this.go(this.#tab(page)) }, TITLES[page]));
  #trouble = h("p", { class: "trouble", role: "alert" });
  #page = h("div");
  #leave = h("button", { class: "button leave", click: () => this.#dialog.close() });
  /** @type {HTMLDialogElement} */
  #dialog = h(
    "dialog",
    { class: "coach", "aria-labelledby": "coach-title", close: () => this.#closed() },
    h("div", { class: "coach-bar" }, this.#leave, this.#title, h("nav", { "aria-label": "Coach" }, ...this.#tabs)),
    this.#trouble,
    this.#page,
  );
  #visit = new AbortController();
  /** @type {Place} The list that a review was opened from. */
  #list = { page: "history" };
  /** @type {Element | null} */
  #announcerHome = null;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Place} place */
  go(place) {
    this.#open();
    this.#visit.abort();
    const { signal } = (this.#visit = new AbortController());
    const body = h("div", { class: `coach-page ${place.page}-page` });
    this.#page.replaceWith(body);
    this.#page = body;
    if (place.page === "history") this.#list = place;
    this.#dialog.dataset.page = place.page;
    this.#title.textContent = TITLES[place.page];
    fill(this.#leave, coachIcon("back"), place.page === "lesson" ? "Skip to the game" : "Table");
    for (const tab of this.#tabs) tab.ariaCurrent = tab.dataset.page === place.page ? "page" : null;
    fill(this.#trouble);
    this.#title.focus();
    /** @param {Promise<unknown>} work */
    const attempt = (work) => {
      fill(this.#trouble);
      work.catch((error) => signal.aborted || fill(this.#trouble, causeOf(error)));
    };
    const leave = () => this.#dialog.close();
    attempt(show(place, { body, signal, attempt, leave, go: (next) => this.go(next), game: this.#game }));
  }

  /**
   * @param {typeof TABS[number]} page
   * @returns {Place}
   */
  #tab(page) {
    return page === "history" && this.#dialog.dataset.page === "review" ? this.#list : { page };
  }

  #open() {
    if (this.#dialog.open) return;
    // Whatever lies outside a modal dialog is silent.
    if (!this.#dialog.contains(announcer)) this.#announcerHome = announcer.parentElement;
    this.#dialog.append(announcer);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    dialogs.dispatchEvent(new Event("change"));
  }

  #closed() {
    if (this.#dialog.open) return;
    this.#visit.abort();
    this.#list = { page: "history" };
    fill(announcer);
    this.#announcerHome?.append(announcer);
    this.#dialog.remove();
    dialogs.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {Place} place
 * @param {Visit} visit
 */
function show(place, visit) {
  switch (place.page) {
    case "history":
      return historyPage(visit, place.file);
    case "review":
      return reviewPage(visit, place);
    case "retry":
      return retryPage(visit, place);
    case "puzzles":
      return puzzlesPage(visit, place.kind ?? "any");
    case "progress":
      return progressPage(visit);
    case "lesson":
      return lessonPage(visit);
  }
}
