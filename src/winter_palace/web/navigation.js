// Panels and the coach's pages in the browser's history, so that Back closes them and never leaves the game.
//
// `trail` is what is open, oldest first, and has one entry of the browser's history for each step. The page
// changes the trail at once, and the history, which can only go back asynchronously, is brought into line.

/** @typedef {{key: number, place?: object}} Step A page has a place, by which it can be opened again. */

/** Browsers keep only about 50 entries, and the way back to the table must be among them. */
const LONGEST = 20;
/** Safari refuses a page that rewrites its entry more than about ten times a second. */
const AMEND_DELAY = 200;

/** @type {Step[]} */
let trail = [];
/** @type {Map<number, () => void>} How to close each open panel. */
const panels = new Map();
/** @type {(place: any) => void} */
let showPage = () => {};
/** @type {number | undefined} */
let shownPage;
let rewinding = false;
let amending = 0;
let lastKey = Date.now();

addEventListener("popstate", () => {
  if (!rewinding) return restore();
  rewinding = false;
  record();
});

/**
 * Put a panel that has just opened into the history. Gives the function to call once it has closed.
 * @param {() => void} close What Back does.
 */
export function panelOpened(close) {
  const key = (lastKey += 1);
  panels.set(key, close);
  follow([...trail, { key }]);
  return () => {
    if (panels.delete(key)) follow(trail.filter((step) => step.key !== key));
  };
}

/**
 * Say who shows the pages, and open the one that was open before a reload.
 * @param {(place: any) => void} show Given `null` when no page is open any longer.
 */
export function servePages(show) {
  showPage = show;
  restore();
}

/**
 * @param {object} place Anything that can be cloned.
 * @param {boolean} [instead] Whether it takes the open page's entry, rather than a new one.
 */
export function openPage(place, instead = false) {
  const dropped = instead || trail.length >= LONGEST ? shownPage : undefined;
  follow([...trail.filter(({ key }) => key !== dropped), { key: (lastKey += 1), place }]);
}

/**
 * Note where the player is within the open page, for when they come back to it.
 * @param {object} changes
 */
export function amendPage(changes) {
  trail = trail.map((step) =>
    step.key === shownPage ? { ...step, place: { ...step.place, ...changes } } : step,
  );
  amending ||= setTimeout(record, AMEND_DELAY);
}

/**
 * Go back to the latest earlier page that `wanted` accepts. Gives false if there is none.
 * @param {(place: any) => boolean} wanted
 */
export function returnToPage(wanted) {
  const at = trail.findLastIndex(({ key, place }) => place && key !== shownPage && wanted(place));
  if (at >= 0) follow(trail.slice(0, at + 1));
  return at >= 0;
}

export function closePages() {
  follow(trail.filter(({ place }) => !place));
}

/** @returns {Step[]} */
function recorded() {
  return history.state?.trail ?? [];
}

function restore() {
  const known = new Map(trail.map((step) => [step.key, step]));
  const steps = recorded().filter(({ key, place }) => place || panels.has(key));
  follow(steps.map((step) => known.get(step.key) ?? step));
}

/** @param {Step[]} steps */
function follow(steps) {
  trail = steps;
  record();
  for (const [key, close] of [...panels].reverse()) {
    if (!trail.some((step) => step.key === key) && panels.delete(key)) close();
  }
  const page = trail.findLast(({ place }) => place);
  if (page?.key === shownPage) return;
  shownPage = page?.key;
  showPage(page?.place ?? null);
}

function record() {
  clearTimeout(amending);
  amending = 0;
  if (rewinding) return;
  const depth = recorded().length;
  rewinding = depth > trail.length;
  if (rewinding) return history.go(trail.length - depth);
  history.replaceState({ trail: trail.slice(0, depth) }, "");
  for (let next = depth + 1; next <= trail.length; next += 1)
    history.pushState({ trail: trail.slice(0, next) }, "");
}
