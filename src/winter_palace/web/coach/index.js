// The coach's way into the page. On the table it adds only a Hint on your turn and a Review at the end.

/** @import { Game } from "../game.js" */
/** @import { Menu } from "../menu.js" */
import { ask } from "../api.js";
import { h } from "../dom.js";
import { recall, remember } from "../storage.js";
import { isDeciding } from "../table/table.js";
import { followNotesLinks } from "./board-files.js";
import { coachIcon } from "./figures.js";
import { Hint } from "./hint.js";
import { MindReader } from "./mind-reader.js";
import { Study } from "./study.js";

const INVITED = "guided-round-offered";

/**
 * Called once, when the page is built and before the game starts.
 * @param {Game} game
 * @param {Menu} menu
 */
export function installCoach(game, menu) {
  const study = new Study(game);
  const reader = new MindReader(game);
  new Hint(game);
  menu.add({ label: "Guided round", action: () => study.go({ page: "lesson" }) });
  menu.add({ label: "History", action: () => study.go({ page: "history" }) });
  menu.add({ label: "Puzzles", action: () => study.go({ page: "puzzles" }) });
  menu.add({ label: "Progress", action: () => study.go({ page: "progress" }) });
  menu.add({ label: "Analysis board", action: () => study.go({ page: "board" }) });
  menu.add({ label: "Strategy guide", action: () => study.go({ page: "guide" }) });
  menu.add({
    label: "Mind-reader (counts as help)",
    action: () => reader.toggle(),
    checked: () => reader.on,
  });
  const review = () => {
    game.stay();
    study.go({ page: "review", source: `saved-${game.state.round_id}` });
  };
  game.table.banner.slot.append(
    h("button", { class: "button", click: review }, coachIcon("review"), "Review"),
  );
  game.addEventListener("state", () => ponder(game));
  invite(game, study);
  followNotesLinks();
}

/**
 * Let the coach work while the player thinks. If it cannot, a hint is only slower.
 * @param {Game} game
 */
function ponder({ state: { scene, revision } }) {
  if (isDeciding(scene) || scene.result) ask("/api/coach/ponder", { revision }).catch(() => {});
}

/**
 * Offer the guided round during a newcomer's first round, until they take it or turn it down.
 * @param {Game} game
 * @param {Study} study
 */
function invite(game, study) {
  const isNew = () =>
    game.state.tables.every(({ name, number }) => number === (name === "endless" ? 1 : null));
  if (recall(INVITED) || !isNew()) return;
  const dismiss = () => {
    remember(INVITED, "yes");
    if (strip.contains(document.activeElement)) game.table.element.focus();
    strip.remove();
  };
  const accept = () => {
    dismiss();
    study.go({ page: "lesson" });
  };
  const strip = h(
    "p",
    { class: "invitation" },
    "New here?",
    h("button", { class: "button primary", click: accept }, "Play a guided round"),
    h("button", { class: "decline", click: dismiss }, "No thanks"),
  );
  game.table.element.before(strip);
  game.addEventListener("settings", () => isNew() || strip.remove());
}
