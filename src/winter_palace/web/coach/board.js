// The analysis board: a round played somewhere else, entered a tap at a time. The coach asks the questions and
// offers only the answers that are possible. The board never sees the round in play.

/** @import { Visit } from "./study.js" */
/** @import { Advised, Analysis, Draft, Notes, Place } from "./types.js" */
import { announce } from "../announcer.js";
import { cardSet } from "../cards.js";
import { inform } from "../dialog.js";
import { fill, h } from "../dom.js";
import { listenForKeys, rove } from "../keys.js";
import { listed, tr } from "../language.js";
import { Ledger } from "../ledger.js";
import { recall, remember } from "../storage.js";
import { portrait } from "../table/seat.js";
import { Table } from "../table/table.js";
import { beliefTable } from "./beliefs.js";
import { notesTools } from "./board-files.js";
import { askSetup } from "./board-setup.js";
import { consult } from "./consult.js";
import { coachIcon } from "./figures.js";
import { outcomeKey, outcomeTable } from "./outcomes.js";
import { candidateParts } from "./remarks.js";

const KEY = "analysis-board";
const FORMAT = 1;
const MOST_UNDOS = 100;
const MOVES_SHOWN = 3;

/**
 * @param {Visit} visit
 * @param {Extract<Place, {page: "board"}>} place
 */
export function boardPage(visit, { notes }) {
  // The notes are taken up once. Back and a reload must find the board as it was left.
  visit.note({ notes: undefined });
  return new AnalysisBoard(visit).begin(notes);
}

class AnalysisBoard {
  /** @type {Draft[]} What has been entered, after each tap. The last is on the board. */
  #drafts = storedDrafts();
  /** The stored text as this tab last saw it. If it has changed, another tab has gone on. */
  #stored = recall(KEY);
  #ledger = new Ledger();
  #table;
  #felt = h("div", { class: "felt", hidden: true });
  #advice = h("div", { class: "advice" });
  #moves = h("div", { class: "noted" });
  #question = h("h3", { id: "board-question", tabindex: -1 });
  #problem = h("p", { class: "problem", role: "alert" });
  #answers = h("div", { class: "answers", role: "group", "aria-labelledby": "board-question" });
  #undo = h("button", { class: "button", click: () => this.#takeBack() }, coachIcon("again"), h("span", {}, tr("Undo")));
  #advising = new AbortController();
  #asking = false;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#table = new Table({ onScene: (scene) => this.#ledger.show(scene), signal: visit.signal });
    this.#felt.append(this.#table.element);
    const tools = h(
      "div",
      { class: "buttons board-tools" },
      h("button", { class: "button", click: () => visit.attempt(this.#setUp()) }, tr("New game")),
      ...notesTools(
        visit,
        () => this.#drafts.at(-1)?.notes,
        (notes) => this.#replace(notes),
      ),
    );
    const commentary = h("div", { class: "commentary" }, this.#ledger.element, this.#moves, tools);
    const asking = h(
      "div",
      { class: "asking" },
      h("div", { class: "asked" }, this.#question, this.#undo),
      this.#problem,
      this.#answers,
      this.#advice,
    );
    fill(visit.body, h("div", { class: "board-body" }, this.#felt, commentary), asking);
    listenForKeys(visit.body, (key, { repeat }) => !repeat && this.#key(key), visit.signal);
  }

  /** @param {Notes} [notes] */
  async begin(notes) {
    const draft = this.#drafts.at(-1);
    this.#ledger.element.hidden = this.#undo.disabled = true;
    fill(this.#question, tr("Enter a round from a real table, and the coach will follow it."));
    fill(
      this.#answers,
      h(
        "button",
        { class: "button primary", click: () => this.#visit.attempt(this.#setUp()) },
        tr("Choose the players"),
      ),
    );
    // A stored game that can no longer be read must not keep other notes out.
    if (draft) await this.#resume().catch((error) => notes || Promise.reject(error));
    if (notes) await this.#replace(notes);
    else if (!draft) await this.#setUp();
  }

  #resume() {
    return this.#enter(this.#drafts[this.#drafts.length - 1], {}, this.#drafts.slice(0, -1));
  }

  /**
   * Put other notes on the board. If a game is being entered there, ask first.
   * @param {Notes} notes
   */
  async #replace(notes) {
    const { notes: own, later } = this.#drafts.at(-1) ?? {};
    const begun = own && (own.dealt !== undefined || own.tokens?.some(Boolean) || later?.length);
    if (begun && JSON.stringify(own) !== JSON.stringify(notes)) {
      const question = tr("The game of {names} is on the board. Undo will bring it back.", { names: listed(own.players) });
      if (!(await inform(tr("Replace the game on the board?"), question, tr("Replace it"), tr("Keep it")))) return;
    }
    await this.#enter({ notes });
  }

  async #setUp() {
    const notes = await askSetup(this.#visit.game.state.tables, this.#drafts.at(-1)?.notes);
    if (notes) await this.#enter({ notes });
  }

  #takeBack() {
    const draft = this.#drafts.at(-2);
    if (draft) this.#visit.attempt(this.#enter(draft, {}, this.#drafts.slice(0, -2)));
  }

  /** @param {string} key */
  #key(key) {
    const buttons = [...this.#answers.querySelectorAll("button")];
    const typed = key === "Backspace" ? this.#undo : buttons.find(({ dataset }) => dataset.key === key);
    typed?.click();
    return Boolean(typed) || (this.#answers.contains(document.activeElement) && rove(key, buttons));
  }

  /**
   * Put a draft on the board, with some more answers given. Nothing changes unless the coach accepts it.
   * @param {Draft} draft
   * @param {{answer?: object, answers?: object[]}} given One answer, or those of a whole move.
   * @param {Draft[]} before What Undo will go back through.
   * @returns {Promise<void>}
   */
  async #enter(draft, given = {}, before = this.#drafts) {
    if (this.#asking) return;
    if (recall(KEY) !== this.#stored && storedDrafts().length) {
      [this.#drafts, this.#stored] = [storedDrafts(), recall(KEY)];
      await this.#resume();
      return fill(this.#problem, tr("The board has been changed in another tab. This is how it stands now."));
    }
    this.#asking = true;
    /** @type {Analysis} */
    const analysis = await consult("board", { ...draft, ...given }, this.#visit.signal).finally(
      () => (this.#asking = false),
    );
    const { notes, entry, later, replacing } = analysis;
    this.#drafts = [...before, { notes, entry, later, replacing }].slice(-MOST_UNDOS);
    remember(KEY, (this.#stored = JSON.stringify({ format: FORMAT, drafts: this.#drafts })));
    this.#draw(analysis);
    this.#list(analysis);
    this.#ask(analysis);
    this.#visit.attempt(this.#advise(analysis));
  }

  /** @param {Analysis} analysis */
  #draw({ scene, minds }) {
    this.#felt.hidden = this.#ledger.element.hidden = !scene;
    if (!scene) return;
    const table = this.#table;
    table.show(scene);
    table.say(scene.log.at(-1)?.text ?? "");
    fill(table.readout, minds.length > 0 && beliefTable(table.cards, minds));
  }

  /** @param {Analysis} analysis */
  #ask({ notes, entry, later, replacing, question, problem, next, outcome, match_over }) {
    const cards = cardSet(notes.rules);
    const buttons = (question?.options ?? []).map(({ answer, label, card, seat }) => {
      const picture = card !== null ? cards.cameo(card) : seat !== null && portrait(seat);
      const key =
        card ?? (seat === null ? null : (seat - notes.seat + notes.players.length) % notes.players.length);
      const click = () => this.#visit.attempt(this.#enter({ notes, entry, later, replacing }, { answer }));
      const attributes = { class: picture ? "answer" : "answer plain", "data-key": key, click };
      return h(
        "button",
        attributes,
        picture && h("span", { "aria-hidden": "true" }, picture),
        h("span", {}, label),
      );
    });
    if (next)
      buttons.push(
        h(
          "button",
          { class: "button primary", click: () => this.#visit.attempt(this.#enter({ notes: next })) },
          match_over ? tr("Begin a new match") : tr("Next round"),
        ),
      );
    fill(this.#question, question?.text ?? outcome);
    fill(this.#problem, problem);
    fill(this.#answers, ...buttons);
    this.#undo.disabled = this.#drafts.length < 2;
    announce(this.#question.textContent ?? "");
    buttons[0]?.focus({ preventScroll: true });
  }

  /** @param {Analysis} analysis */
  #list({ notes, later = [], replacing, moves, scene }) {
    const cards = cardSet(notes.rules);
    // A correction that is under way is given up, so that every later move keeps its place.
    const all = [...notes.moves, ...(replacing ? [replacing] : []), ...later];
    /** @type {(card: number | null, text: string, label: string, draft: Draft) => HTMLElement} */
    const row = (card, text, label, draft) => {
      const click = () => this.#visit.attempt(this.#enter(draft));
      return h(
        "li",
        {},
        h("span", { "aria-hidden": "true" }, card !== null && cards.cameo(card)),
        h("span", {}, text),
        h("button", { class: "round", "aria-label": label, title: label, click }, coachIcon("correct")),
      );
    };
    /** @param {number} count */
    const upTo = (count) => ({ ...notes, moves: all.slice(0, count), drew: undefined });
    const rows = moves.map(({ card, text }, index) =>
      row(card, text, tr("Correct move {number}", { number: index + 1 }), {
        notes: upTo(index),
        replacing: all[index],
        later: all.slice(index + 1),
      }),
    );
    const { first, dealt, seat } = notes;
    const deal = scene && first !== undefined && dealt !== undefined && [
      row(null, first === seat ? tr("You begin.") : tr("{name} begins.", { name: scene.seats[first].name }), tr("Correct who began"), {
        notes: { ...upTo(0), first: undefined },
        later: all,
      }),
      row(dealt, tr("You were dealt {card:the}.", { card: cards.named(dealt) }), tr("Correct the deal"), {
        notes: { ...upTo(0), dealt: undefined, aside: undefined },
        later: all,
      }),
    ];
    fill(
      this.#moves,
      deal && h("h3", {}, tr("The round so far")),
      deal && h("ul", {}, ...deal),
      rows.length > 0 && h("ol", {}, ...rows),
    );
  }

  /** @param {Analysis} analysis */
  async #advise({ notes, later, replacing, advisable }) {
    this.#advising.abort();
    fill(this.#advice);
    if (!advisable) return;
    const { signal } = (this.#advising = new AbortController());
    const heading = h("h3", {}, tr("Best moves"), h("small", {}, tr("Choose one to enter it.")));
    fill(this.#advice, heading, h("p", { class: "coach-note", role: "status" }, tr("Thinking…")));
    /** @type {Advised[]} */
    const candidates = await consult("advise", { notes }, this.#visit.signal);
    if (signal.aborted) return;
    const rows = candidates.map((candidate, place) => {
      const click = () => this.#visit.attempt(this.#enter({ notes, later, replacing }, { answers: candidate.answers }));
      const button = h(
        "button",
        { class: "candidate", click },
        ...candidateParts(cardSet(notes.rules), candidate),
      );
      return h("li", { hidden: place >= MOVES_SHOWN }, button, outcomeTable(candidate));
    });
    const showAll = () => {
      for (const row of rows) row.hidden = false;
      rows[MOVES_SHOWN].querySelector("button")?.focus();
      all.remove();
    };
    const all = h("button", { class: "button", click: showAll }, tr("All {total} moves", { total: rows.length }));
    const tryIt = h(
      "button",
      { class: "button", click: () => this.#visit.attempt(this.#try(notes)) },
      tr("Try against Imperial"),
    );
    fill(
      this.#advice,
      heading,
      h("ol", { class: "candidates" }, ...rows),
      outcomeKey(candidates),
      h("div", { class: "buttons" }, rows.length > MOVES_SHOWN && all, tryIt),
    );
  }

  /** @param {Notes} notes */
  async #try(notes) {
    const { source, start } = await consult("board/try", { notes }, this.#visit.signal);
    this.#visit.go({ page: "retry", source, start, back: { page: "board" } });
  }
}

/** @returns {Draft[]} */
function storedDrafts() {
  try {
    const { format, drafts } = JSON.parse(recall(KEY) ?? "{}");
    return format === FORMAT ? drafts : [];
  } catch {
    return [];
  }
}
