// The list of finished rounds, or of those in an opened file, and records in and out.

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Visit } from "./study.js" */
/** @import { HistoryPage, HistoryRow } from "../types.js" */
/** @import { Place } from "./types.js" */
import { ask } from "../api.js";
import { causeOf } from "../dialog.js";
import { fill, h, refresh } from "../dom.js";
import { download } from "../files.js";
import { icon } from "../icons.js";
import { labelled, locale, tr, trn } from "../language.js";
import { tableTitle } from "../tables.js";
import { consult, pause } from "./consult.js";
import { coachIcon, levelName, mark, points } from "./figures.js";

/** As on the server. A browser that is refused in mid-upload hears only a broken connection. */
const MAX_FILE = 16_000_000;
const POLL_TIME = 1500;
const WHEN = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });


/**
 * @param {Visit} visit
 * @param {string | null} source `null` for the whole history.
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function downloadButton(visit, source, attributes, ...children) {
  const save = async () => {
    const { name, skipped } = await download(
      `/api/coach/records${source ? `?${new URLSearchParams({ source })}` : ""}`,
    );
    if (skipped)
      throw new Error(
        trn("{file} has all the rounds that could be read. It leaves out {count} damaged round.", "{file} has all the rounds that could be read. It leaves out {count} damaged rounds.", skipped, { file: name }),
      );
  };
  return h(
    "button",
    { title: attributes["aria-label"], click: () => visit.attempt(save()), ...attributes },
    ...children,
  );
}

/**
 * @param {Visit} visit
 * @param {Extract<Place, {page: "history"}>} place
 */
export async function historyPage(visit, { file, listed = 0, scroll = 0, opened }) {
  const { body, signal } = visit;
  const [list, older] = [h("ol", { class: "rounds" }), h("div", { class: "buttons" })];
  const notice = h("p", { class: "trouble", role: "status" });
  const tools = toolbar(visit, file);
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  /** @type {Set<number | null>} The pages that have a round still to be graded, by how each is asked for. */
  const waiting = new Set();
  /** @type {(after: number | null) => Promise<HistoryPage>} */
  const fetchPage = async (after) => {
    /** @type {HistoryPage} */
    const page = await consult("history", { file: file?.key, after }, signal);
    if (!file && page.rows.some(({ grades }) => !grades)) waiting.add(after);
    else waiting.delete(after);
    if (page.ungraded && waiting.size) fill(notice, tr("Some rounds cannot be graded just now: {cause}.", { cause: page.ungraded }));
    return page;
  };
  /** @param {HistoryPage} listing */
  const extend = ({ rows, more, notice: damage }) => {
    const lines = rows.map((row) => line(visit, row, cells));
    list.append(...lines);
    if (damage) fill(notice, damage);
    visit.note({ listed: list.childElementCount });
    if (older.contains(document.activeElement)) lines[0]?.querySelector("button")?.focus();
    const button = h("button", { class: "button" }, file ? tr("More rounds") : tr("Older rounds"));
    button.addEventListener("click", () =>
      visit.attempt(fetchPage(more).then((page) => button.isConnected && extend(page))),
    );
    fill(older, more !== null && button);
    return more;
  };
  fill(body, h("div", { class: "sheet" }, tools, notice, list, older));
  let more = extend(await fetchPage(null));
  while (more !== null && list.childElementCount < listed) more = extend(await fetchPage(more));
  if (!list.childElementCount)
    list.before(h("p", { class: "nothing" }, tr("Finish a round, and it will be here to review.")));
  else if (!file)
    tools.append(downloadButton(visit, null, { class: "button" }, icon("download"), tr("Download all")));
  body.scrollTop = scroll;
  // Rows grow as they are graded, so the distance alone may not bring back the round that was opened.
  if (opened) cells.get(opened)?.closest("button")?.focus();
  visit.note({ opened: undefined });
  body.addEventListener("scroll", () => visit.note({ scroll: body.scrollTop }));
  while (!file) {
    await pause(POLL_TIME, signal);
    for (const after of [...waiting])
      for (const row of (await fetchPage(after)).rows) showGrades(cells.get(row.source), row);
  }
}

/**
 * @param {Visit} visit
 * @param {{name: string, rounds: number} | undefined} file
 */
function toolbar(visit, file) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const chosen = input.files?.[0];
    input.value = "";
    if (chosen) visit.attempt(openFile(visit, chosen));
  });
  return h(
    "div",
    { class: "toolbar" },
    h("h3", {}, file ? labelled(file.name, trn("{count} round", "{count} rounds", file.rounds)) : tr("Your rounds")),
    h("button", { class: "button", click: () => input.click() }, coachIcon("open"), tr("Open a record file")),
    input,
    file && h("button", { class: "button", click: () => visit.go({ page: "history" }) }, tr("Your rounds")),
  );
}

/**
 * @param {Visit} visit
 * @param {File} file
 */
async function openFile(visit, file) {
  const refused = (/** @type {string} */ cause) => new Error(tr("{file} could not be opened. {cause}", { file: file.name, cause }));
  if (file.size > MAX_FILE) throw refused(tr("It is over the size limit of {size} MB.", { size: MAX_FILE / 1e6 }));
  const { file: key, rounds } = await ask("/api/coach/open", file).catch((error) => {
    throw refused(causeOf(error));
  });
  visit.signal.throwIfAborted();
  visit.go(
    rounds === 1
      ? { page: "review", source: `file-${key}-0` }
      : { page: "history", file: { key, name: file.name, rounds } },
  );
}

/**
 * @param {Visit} visit
 * @param {HistoryRow} row
 * @param {Map<string, HTMLElement>} cells Takes the place for the row's grades.
 */
function line(visit, row, cells) {
  const { source, number, finished, difficulty, rules, players } = row;
  const table = rules !== "winter-palace" && tableTitle({ rules, opponents: players.length - 1 });
  const about =
    finished === null
      ? [players.join(", ")]
      : [difficulty && levelName(difficulty), table, WHEN.format(finished * 1000)];
  const grades = h("span", { class: "grades" });
  cells.set(source, grades);
  showGrades(grades, row);
  const review = h(
    "button",
    {
      class: `listed${row.won ? " won" : ""}`,
      title: tr("Review this round"),
      click: () => {
        visit.note({ opened: source });
        visit.go({ page: "review", source });
      },
    },
    h("span", { class: "number" }, tr("Round {number}", { number })),
    h(
      "b",
      { class: "outcome" },
      row.won && icon("crown"),
      row.outcome,
      row.helped && h("span", { class: "tag" }, tr("With help")),
    ),
    h("small", { class: "about" }, about.filter(Boolean).join(" · ")),
    grades,
  );
  return h(
    "li",
    {},
    review,
    downloadButton(
      visit,
      source,
      { class: "round", "aria-label": tr("Download round {number}", { number }) },
      icon("download"),
    ),
  );
}

/**
 * @param {HTMLElement | undefined} cell
 * @param {HistoryRow} row
 */
function showGrades(cell, { grades, loss, finished, moves }) {
  if (!cell) return;
  refresh(cell, grades, () => {
    if (finished === null) return [h("small", {}, trn("{count} move", "{count} moves", moves))];
    if (!grades?.length) return [h("small", {}, grades ? tr("You had no move") : tr("Grading…"))];
    return [
      h("span", {}, ...grades.map((grade) => mark(grade))),
      h("small", {}, tr("{points} points lost", { points: points(loss ?? 0) })),
    ];
  });
}
