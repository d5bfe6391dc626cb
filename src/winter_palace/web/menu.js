// The menu: which table to sit at, the speed, and the rest of the settings.

/** @import { Game } from "./game.js" */
/** @import { Speed, State, TableSummary } from "./types.js" */
import { request } from "./api.js";
import { openDialog } from "./dialog.js";
import { counted, h } from "./dom.js";
import { icon } from "./icons.js";
import { SPEEDS } from "./pace.js";
import { openRules } from "./rules.js";

/** @typedef {{label: string, action: () => void, checked?: () => boolean}} MenuEntry With `checked`, a switch. */

export class Menu {
  /** @type {MenuEntry[]} */
  #entries = [];
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.add({ label: "How to play", action: () => openRules(game.state.scene) });
  }

  /** @param {MenuEntry} entry */
  add(entry) {
    this.#entries.push(entry);
  }

  open() {
    const game = this.#game;
    const { state } = game;
    const closing = (/** @type {() => unknown} */ action) => () => {
      dialog.close();
      action();
    };
    const tables = state.tables.map((table) =>
      tableButton(
        table,
        state,
        closing(() => game.sit(table.name)),
      ),
    );
    const links = this.#entries.filter((entry) => !entry.checked);
    const dialog = openDialog(
      "Menu",
      "menu",
      h("h3", {}, "Tables", h("small", {}, "Each keeps its own score, so you can switch at any time.")),
      h("div", { class: "tables" }, ...tables),
      speeds(state.speed, (speed) => game.change({ speed })),
      h(
        "div",
        { class: "switches" },
        toggle("Sound", state.sound, (sound) => game.change({ sound })),
        toggle("Imperial studies my saved games", state.study, (study) => game.change({ study })),
        ...this.#entries.map(({ label, action, checked }) => checked && toggle(label, checked(), action)),
      ),
      h(
        "div",
        { class: "links" },
        ...links.map(({ label, action }) => h("button", { class: "button", click: closing(action) }, label)),
        ...download(),
      ),
      h(
        "p",
        { class: "credit" },
        "An unofficial take on Seji Kanai’s Love Letter, after a game by Mikhail Aristov.",
      ),
    );
  }
}

/**
 * @param {TableSummary} table
 * @param {State} state
 * @param {() => void} sit
 */
function tableButton({ name, opponents, goal, number, tokens }, state, sit) {
  const here = name === state.table;
  const progress = number === null ? "Not begun" : `Round ${number}, you have ${counted(tokens[0], "token")}`;
  return h(
    "button",
    { "data-table": name, "aria-current": here && "true", click: sit },
    h("b", {}, goal === null ? "Winter Palace" : `Classic, ${counted(opponents, "opponent")}`),
    h(
      "span",
      {},
      goal === null
        ? `Endless, with ${counted(opponents, "opponent")}`
        : `2012 rules, first to ${goal} tokens`,
    ),
    h("small", {}, here ? `You are here. ${progress}` : progress),
  );
}

/**
 * @param {Speed} chosen
 * @param {(speed: Speed) => void} choose
 */
function speeds(chosen, choose) {
  const options = /** @type {Speed[]} */ (Object.keys(SPEEDS)).map((speed) => {
    const radio = h("input", {
      type: "radio",
      name: "speed",
      checked: speed === chosen,
      change: () => choose(speed),
    });
    return h("label", {}, radio, speed[0].toUpperCase() + speed.slice(1));
  });
  return h("fieldset", {}, h("legend", {}, "Speed"), ...options);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => void} set
 */
function toggle(label, checked, set) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, change: () => set(box.checked) });
  return h("label", {}, box, label);
}

function download() {
  const status = h("p", { role: "status" });
  const button = h("button", { class: "button" }, icon("download"), "Download the cards");
  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    status.textContent = "Drawing the cards for printing, which takes several seconds…";
    try {
      const link = URL.createObjectURL(await (await request("/cards.zip")).blob());
      h("a", { href: link, download: "winter-palace-cards.zip" }).click();
      setTimeout(() => URL.revokeObjectURL(link), 60000);
      status.textContent = "The ZIP has the designs as SVG and PNG, and a PDF to print and play.";
    } catch (error) {
      status.textContent = error instanceof Error ? error.message : String(error);
    }
    button.ariaDisabled = "false";
  });
  return [button, status];
}
