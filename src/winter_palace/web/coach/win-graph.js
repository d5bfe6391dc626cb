// One player's chance of winning through a round, with their own choices told apart from luck.

/** @import { ReplayReply, ReviewReply, WinPoint } from "../types.js" */
import { h, svg } from "../dom.js";
import { labelled, tr } from "../language.js";
import { isError, percent } from "./figures.js";
import { across, chartKey, dot, plot, segment, shade, tick, up } from "./plot.js";

/** How far along its column each kind of point lies. A move has a column, and so does the end. */
const OFFSETS = { start: 0, best: 0.25, played: 0.75, end: 0.5 };

/**
 * @param {{line: ReviewReply["line"], remarks: ReviewReply["remarks"]}} review The remarks are by the move's index.
 * @param {ReplayReply} replay
 * @param {number} step
 * @param {(step: number) => void} go
 */
export function winGraph({ line, remarks }, { turns, end }, step, go) {
  const columns = turns.length + 1;
  const top = line.some(({ chance }) => chance > 0.5) ? 1 : 0.5;
  const spots = line.map(({ kind, index, chance }) => ({ x: (index + OFFSETS[kind]) / columns, y: chance / top }));
  const choice = (/** @type {WinPoint} */ { index }) => `choice ${remarks[index].grade}`;
  const segments = line.slice(1).map((point, at) => segment(spots[at], spots[at + 1], point.kind === "played" ? choice(point) : "luck"));
  const dots = line.map((point, at) => dot(spots[at], point.kind === "played" ? choice(point) : "stop", said(point)));
  const labels = line.flatMap((point, at) => {
    const lost = point.kind !== "end" && point.kind !== "start" && isError(remarks[point.index].grade);
    // With a Spy, the best move may have the lower chance of winning, and that figure would only puzzle.
    if (point.kind !== "played" && !(lost && point.chance > line[at + 1].chance)) return [];
    const { x, y } = spots[at];
    const below = y > 0.88 || (lost && point.kind === "played" && y > 0.22);
    const beside = lost && point.kind === "played" && !below ? "1em" : 0;
    return [svg("text", { class: "value", x: across(x), y: up(y), dx: beside, dy: below ? "1.25em" : "-0.6em" }, percent(point.chance))];
  });
  const strips = Array.from({ length: columns }, (_, index) => {
    const box = { x: across(index / columns), width: across(1 / columns), height: "100%" };
    return svg("rect", { ...box, class: index === step ? "strip here" : "strip", click: () => go(index) });
  });
  const ticks = strips.map((_, index) => tick((index + 0.5) / columns, index < turns.length ? `${index + 1}` : tr("End")));
  const fair = 1 / end.seats.length;
  const levels = [{ y: 0, label: "0%" }, { y: fair / top, label: percent(fair), kind: "fair" }];
  if (fair < top) levels.push({ y: 1, label: percent(top) });
  const { name } = end.seats[end.near];
  const own = end.viewer !== null;
  const key = chartKey(["choice", own ? tr("Your choice") : tr("{name}’s choice", { name })], ["luck", tr("Luck and the others’ moves")], ["fair", tr("A fair share")]);
  return [
    h("div", { class: "graph-head" }, h("h3", {}, own ? tr("Your chance of winning, from what you knew") : tr("{name}’s chance of winning, from what {name} knew", { name })), key),
    plot(line.map(said).join(" "), levels, shade(spots), ...segments, ...dots, ...labels, ...ticks, ...strips),
  ];
}

/** @param {WinPoint} point */
function said({ kind, index, chance }) {
  const when = {
    start: tr("Before the deal"),
    best: tr("With the best move {number}", { number: index + 1 }),
    played: tr("After move {number}", { number: index + 1 }),
    end: tr("In the end"),
  };
  return `${labelled(when[kind], percent(chance))}.`;
}
