// The review: a finished round, step by step with all hands shown, and each decision graded.

/** @import { Visit } from "./study.js" */
/** @import { Place, Remark, Replay, Review } from "./types.js" */
import { announce } from "../announcer.js";
import { cameo, persona } from "../cards.js";
import { counted, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../table/seat.js";
import { Table } from "../table/table.js";
import { PREPARING, consult } from "./consult.js";
import { capital, coachIcon, isError, mark, points } from "./figures.js";
import { downloadLink } from "./history.js";
import { beliefTable, comparison, verdict } from "./remarks.js";
import { winGraph } from "./win-graph.js";

/** @typedef {Extract<Place, {page: "review"}>} ReviewPlace */

/**
 * @param {Visit} visit
 * @param {ReviewPlace} place
 */
export async function reviewPage(visit, place) {
  const query = { source: place.source, seat: place.seat };
  const board = new Board(visit, place, await consult("replay", query, visit.signal));
  board.grade(await consult("review", query, visit.signal, () => board.wait()));
}

class Board {
  #table = new Table();
  #summary = h("p", { class: "summary" }, "Grading…");
  #moves = h("ol", { class: "moves", "aria-label": "Moves" });
  #remark = h("div", { class: "remark", tabindex: 0, role: "group", "aria-label": "The coach’s remark" });
  #graph = h("div", { class: "graph" });
  #counter = h("span", { class: "step" });
  #again = h("button", { class: "button primary", click: () => this.#retry() }, coachIcon("again"), "Try again");
  /** @type {Review | null} */
  #review = null;
  #note = "Grading…";
  #step = 0;
  /** Whether the player has chosen a step, which grading must then leave alone. */
  #steered;
  #visit;
  #place;
  #replay;

  /**
   * @param {Visit} visit
   * @param {ReviewPlace} place
   * @param {Replay} replay
   */
  constructor(visit, place, replay) {
    this.#visit = visit;
    this.#place = place;
    this.#replay = replay;
    this.#steered = place.step !== undefined;
    const head = h("div", { class: "review-head" }, this.#heading(), this.#summary);
    fill(visit.body, h("div", { class: "felt" }, this.#table.element), head, this.#moves, this.#remark, this.#graph, this.#controls());
    document.addEventListener("keydown", (event) => this.#key(event), { signal: visit.signal });
    this.#list();
    this.#show(place.step ?? 0);
  }

  wait() {
    this.#note = PREPARING;
    this.#summary.textContent = "Not graded yet.";
    this.#show(this.#step);
  }

  /** @param {Review} review */
  grade(review) {
    this.#review = review;
    const own = review.remarks.filter(({ seat, grade }) => seat === this.#replay.seat && grade !== "forced");
    const errors = own.filter(({ grade }) => isError(grade)).toSorted((one, other) => other.loss - one.loss);
    const lost = own.reduce((sum, { loss }) => sum + loss, 0);
    const tally = `${counted(own.length, "decision")}, ${errors.length ? counted(errors.length, "error") : "no errors"}`;
    const summary = own.length ? `${tally}: you gave up ${points(lost)} points of win chance.` : "You had no choice to make.";
    this.#summary.textContent = summary;
    announce(summary);
    this.#list();
    this.#show(this.#steered || !own.length ? this.#step : review.remarks.indexOf(errors[0] ?? own[0]));
  }

  #heading() {
    const { number, seat, helped, end } = this.#replay;
    const options = end.seats.map(({ name }, index) => h("option", { value: index, selected: index === seat }, name));
    const sides = h("select", {}, ...options);
    sides.addEventListener("change", () => this.#visit.go({ ...this.#place, step: this.#step, seat: Number(sides.value) }));
    const download = downloadLink(this.#place.source, { class: "round", "aria-label": "Download this round" }, icon("download"));
    return h("div", { class: "round-line" }, h("h3", {}, `Round ${number} `, helped && h("span", { class: "tag" }, "With help")), h("label", {}, "You are ", sides), download);
  }

  #controls() {
    /** @type {["first" | "back" | "forward" | "last", string, () => number][]} */
    const steps = [
      ["first", "First move", () => 0],
      ["back", "Previous move", () => this.#step - 1],
      ["forward", "Next move", () => this.#step + 1],
      ["last", "End of the round", () => Infinity],
    ];
    const [first, back, forward, last] = steps.map(([picture, label, to]) =>
      h("button", { class: "round", "aria-label": label, title: label, click: () => this.#steer(to()) }, coachIcon(picture)),
    );
    return h("div", { class: "stepper" }, first, back, this.#counter, forward, last, this.#again);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const to = { ArrowLeft: this.#step - 1, ArrowRight: this.#step + 1, Home: 0, End: Infinity }[event.key];
    if (to === undefined || event.altKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    this.#steer(to);
  }

  /** @param {number} step */
  #steer(step) {
    this.#steered = true;
    this.#show(step);
    const remark = this.#review?.remarks[this.#step];
    const told = this.#replay.turns[this.#step]?.told ?? this.#replay.end.result?.headline ?? "The record stops here.";
    announce(remark ? `${told} ${capital(remark.grade)}.` : told);
  }

  #retry() {
    const back = { ...this.#place, step: this.#step };
    this.#visit.go({ page: "retry", source: this.#place.source, start: this.#step, back });
  }

  #list() {
    const { turns, end, seat: viewer } = this.#replay;
    const rows = turns.map(({ seat, move, text }, index) => {
      const remark = this.#review?.remarks[index];
      return h(
        "button",
        { class: seat === viewer && "own", click: () => this.#steer(index) },
        h("span", { class: "number" }, `${index + 1}`),
        h("span", { "aria-hidden": "true" }, cameo(move.card)),
        h("span", { class: "text" }, h("b", {}, seat === viewer ? "You" : end.seats[seat].name), ` ${text}`),
        h("span", { class: "cost" }, remark && isError(remark.grade) && `−${points(remark.loss)}`),
        remark && mark(remark.grade),
      );
    });
    const ending = h("span", { class: "text" }, end.result?.headline ?? "The record stops here");
    rows.push(h("button", { class: "ending", click: () => this.#steer(Infinity) }, ending));
    const focused = [...this.#moves.querySelectorAll("button")].findIndex((row) => row === document.activeElement);
    fill(this.#moves, ...rows.map((row) => h("li", {}, row)));
    rows[focused]?.focus();
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { turns, end } = this.#replay;
    const step = (this.#step = Math.max(0, Math.min(wanted, turns.length)));
    const rows = [...this.#moves.querySelectorAll("button")];
    rows.forEach((row, index) => (row.ariaCurrent = index === step ? "step" : null));
    this.#moves.scrollTop = rows[step].offsetTop - this.#moves.clientHeight / 2 + rows[step].clientHeight / 2;
    this.#counter.textContent = step < turns.length ? `Move ${step + 1} of ${turns.length}` : "The end";
    this.#again.disabled = step === turns.length && end.result !== null;
    this.#draw();
    fill(this.#remark, ...this.#words());
    this.#remark.scrollTop = 0;
    if (this.#review) fill(this.#graph, ...winGraph(this.#review, this.#replay, step, (to) => this.#steer(to)));
  }

  #draw() {
    const table = this.#table;
    const turn = this.#replay.turns[this.#step];
    table.show({ ...(turn?.scene ?? this.#replay.end), choices: [] });
    for (const old of table.element.querySelectorAll(".flag")) old.remove();
    for (const card of table.element.querySelectorAll(".picked")) card.classList.remove("picked");
    if (!turn) return table.say("");
    const { seat, move, told } = turn;
    const remark = this.#review?.remarks[this.#step];
    const { cards, place } = table.seats[seat];
    cards.findLast((held) => held.dataset.card === String(move.card))?.classList.add("picked");
    place.append(h("span", { class: "flag", "aria-hidden": "true" }, remark && mark(remark.grade, true), `${persona(move.card).name} played`));
    if (move.target !== undefined && move.target !== seat) table.seats[move.target].aim.textContent = "Target";
    table.say(told);
  }

  #words() {
    const turn = this.#replay.turns[this.#step];
    const remark = this.#review?.remarks[this.#step];
    if (!turn) return legend();
    if (!remark) return [h("p", { class: "coach-note", role: "status" }, this.#note)];
    const own = turn.seat === this.#replay.seat;
    const { name } = turn.scene.seats[turn.seat];
    const hands = turn.scene.seats.map(({ hand }) => hand);
    const belief = remark.method && !own ? `What ${name} believed at the time` : `What ${own ? "you" : name} could work out`;
    const mind = [
      h("h3", {}, portrait(turn.seat), belief),
      beliefTable(remark.minds, hands),
      remark.method && h("p", { class: "method" }, remark.method),
    ];
    const judged = [verdict(remark), comparison(remark, "Played")];
    return own || !remark.method ? [...judged, ...mind] : [...mind, ...judged];
  }
}

function legend() {
  /** @type {[Remark["grade"], string][]} */
  const grades = [
    ["best", "nothing was better"],
    ["good", "under 2 points lost, or too close to call"],
    ["inaccuracy", "2 points or more"],
    ["mistake", "4 points or more"],
    ["blunder", "8 points or more"],
    ["forced", "the only legal move"],
  ];
  const about = "A point is 1% of the round’s win chance. Each move is judged from what its player could see, so luck never changes a grade.";
  const rows = grades.map(([grade, means]) => h("li", {}, mark(grade, true), h("span", {}, h("b", {}, capital(grade)), `: ${means}`)));
  return [h("h3", {}, "How moves are graded"), h("p", {}, about), h("ul", { class: "grade-key" }, ...rows)];
}
