// What the coach says about a move.

/** @import { Move } from "../types.js" */
/** @import { Candidate, Mind, Remark } from "./types.js" */
import { cameo, cards } from "../cards.js";
import { h, spoken } from "../dom.js";
import { capital, isError, mark, percent, points } from "./figures.js";

/**
 * @param {Move} one
 * @param {Move} other
 */
export function sameMove(one, other) {
  return one.card === other.card && one.target === other.target && one.guess === other.guess;
}

/**
 * A move's win chance, name and reason.
 * @param {Candidate} candidate
 * @param {string} [tag]
 */
export function candidateParts({ move, text, chance, reason }, tag) {
  return [
    h("span", { class: "chance" }, h("b", {}, percent(chance, 1)), " ", h("small", {}, "to win")),
    h("span", { "aria-hidden": "true" }, cameo(move.card)),
    h(
      "span",
      { class: "said" },
      h("b", {}, text, " ", tag && h("span", { class: "tag" }, tag)),
      " ",
      h("span", { class: "reason" }, reason),
    ),
  ];
}

/**
 * The grade, and what it cost.
 * @param {Remark} remark
 */
export function verdict({ grade, loss, too_close }) {
  let cost = `It gave up ${points(loss)} points of win chance.`;
  if (grade === "forced") cost = "There was no other move.";
  else if (grade === "best") cost = "Nothing was better.";
  else if (too_close) cost = `${points(loss)} points behind the best, too close for the search to call an error.`;
  else if (grade === "good") cost = `Within ${points(Math.max(loss, 0.001))} points of the best win chance.`;
  return h("p", { class: `verdict ${grade}` }, mark(grade, true), h("span", {}, h("b", {}, `${capital(grade)}. `), cost));
}

/**
 * The best moves, with the move made among them or after them.
 * @param {Remark} remark
 * @param {string | undefined} playedTag
 */
export function comparison({ grade, played, candidates }, playedTag) {
  const others = candidates.filter(({ move }) => !sameMove(move, played.move));
  const listed = [played, ...others.slice(0, 2)].toSorted((one, other) => other.chance - one.chance);
  const rows = listed.map((candidate, place) => {
    const tag = candidate === played ? playedTag : place === 0 && isError(grade) ? "Better" : undefined;
    const kind = candidate === played ? " played" : place ? " also" : "";
    return h("li", { class: `candidate${kind}` }, ...candidateParts(candidate, tag));
  });
  return h("ol", { class: "candidates" }, ...rows);
}

/**
 * The chance of each card in each hand, with the card that was really there ringed.
 * @param {Mind[]} minds
 * @param {(number | null)[][]} hands By seat.
 */
export function beliefTable(minds, hands) {
  const heads = cards.map(({ value }) => h("th", { scope: "col" }, cameo(value)));
  const rows = minds.map(({ seat, name, holds }) => {
    const cells = holds.map((chance, index) => {
      const real = hands[seat][0] === cards[index].value;
      const cell = h("td", { class: real && "real" }, percent(chance).replace("%", ""), real && spoken(", the real card"));
      cell.style.setProperty("--chance", String(chance));
      return cell;
    });
    return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
  });
  return h(
    "table",
    { class: "beliefs" },
    h("caption", {}, "The chance of each card, in %. The ringed one was really there."),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, spoken("Player")), ...heads)),
    h("tbody", {}, ...rows),
  );
}
