// The game in progress: it sends each step to the server, has the table tell the reply, and takes the next.

/** @import { Move, Settings, State } from "./types.js" */
import { Refusal, ask } from "./api.js";
import { dialogIsOpen, dialogs, inform } from "./dialog.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { Ledger } from "./ledger.js";
import { setSpeed, showdownTime } from "./pace.js";
import { setSound } from "./sounds.js";
import { Table } from "./table/table.js";

const POLL_TIME = 700;
/** @type {Record<string, [string, string]>} By refusal, a heading and the way on. */
const TROUBLES = {
  stale: ["The game has moved on", "Carry on here"],
  offline: ["No answer from the game", "Try again"],
  save: ["The game could not be saved", "Try again"],
};

/**
 * Events, each with the new state in `game.state`:
 * "busy" as a step begins, "state" once its outcome is on the table, "round-ended" after that if the round is
 * over, "settings" whenever the server has answered, and "quit".
 */
export class Game extends EventTarget {
  ledger = new Ledger();
  table = new Table({ onMove: (move) => this.play(move), onScene: (scene) => this.ledger.show(scene) });
  #skip = h(
    "button",
    { class: "button skip", hidden: true, click: () => this.#skipAhead() },
    icon("skip"),
    "Skip to the end",
  );
  #next = h("button", { class: "button primary next", click: () => this.#press("/api/next") });
  #stay = h("button", { class: "button stay", click: () => this.stay() }, icon("pause"), "Wait");
  /** Steps run one after another, each from its request to the end of its telling. */
  #steps = Promise.resolve();
  #pending = 0;
  /** Requests also go one at a time, so that replies cannot overtake each other. @type {Promise<unknown>} */
  #line = Promise.resolve();
  #holds = 0;
  #staying = false;
  #timer = 0;
  #watcher = 0;

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
    this.table.actions.append(this.#skip);
    this.table.banner.controls.append(this.#next, this.#stay);
    dialogs.addEventListener("change", () => this.#proceed());
    document.addEventListener("visibilitychange", () => this.#proceed());
  }

  /** Whether a step is under way, so that the table is not yet showing `state`. */
  get busy() {
    return this.#pending > 0;
  }

  start() {
    this.#adopt(this.state);
    this.#enqueue(async () => {
      const { notice } = this.state;
      if (notice && sessionStorage.getItem("notice") !== notice) {
        this.table.draw(this.state.scene);
        await inform("A damaged save", notice, "Play");
        sessionStorage.setItem("notice", notice);
      }
      await this.#present(this.state);
    });
  }

  /** Keep the opponents and the next round waiting, until the function that this gives is called. */
  hold() {
    let held = true;
    this.#holds += 1;
    this.#proceed();
    return () => {
      if (held) this.#holds -= 1;
      held = false;
      this.#proceed();
    };
  }

  /** Leave the finished round on the table until the player asks for the next. */
  stay() {
    this.#staying = true;
    if (document.activeElement === this.#stay) this.#next.focus();
    this.#proceed();
  }

  /** @param {Move} move */
  play(move) {
    this.#press("/api/move", { move });
  }

  /** @param {string} table */
  sit(table) {
    if (table === this.state.table) return;
    this.table.hurry();
    this.#enqueue(() => this.#step("/api/table", { table }));
  }

  /** @param {Partial<Settings>} settings */
  async change(settings) {
    try {
      // Play goes on while this is asked, so only the settings are taken from the reply.
      const { difficulty, speed, sound, study, imperial } = await this.#ask("/api/settings", settings);
      this.#adopt({ ...this.state, difficulty, speed, sound, study, imperial });
    } catch (error) {
      await explain(error);
    }
    if (!this.state.scene.result) this.#proceed();
  }

  async quit() {
    const release = this.hold();
    try {
      await this.#ask("/api/quit", {});
    } catch (error) {
      // A game that does not answer has ended already.
      if (!(error instanceof Refusal && error.code === "offline")) return void explain(error).then(release);
    }
    clearTimeout(this.#watcher);
    setSound(false);
    this.table.hurry();
    this.dispatchEvent(new Event("quit"));
  }

  /**
   * A step that the player asked for. A second click while it is under way does nothing.
   * @param {string} path
   * @param {object} [body]
   */
  #press(path, body) {
    if (!this.busy) this.#enqueue(() => this.#step(path, body));
  }

  #skipAhead() {
    this.table.hurry();
    this.#enqueue(async () => {
      const { result, seats, viewer } = this.state.scene;
      if (!result && seats[viewer].out) await this.#step("/api/skip");
    });
  }

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    this.#pending += 1;
    this.#proceed();
    this.#steps = this.#steps
      .then(step)
      .catch(reportError)
      .then(() => {
        this.#pending -= 1;
        if (!this.busy) this.dispatchEvent(new Event("state"));
        if (!this.busy && this.state.scene.result) this.dispatchEvent(new Event("round-ended"));
        this.#proceed();
      });
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #step(path, body) {
    this.dispatchEvent(new Event("busy"));
    /** @type {State | undefined} */
    let state;
    let asking = this.#ask(path, { revision: this.state.revision, ...body });
    while (!state) {
      try {
        state = await asking;
      } catch (error) {
        await explain(error);
        asking = this.#ask("/api/state");
      }
    }
    await this.#present(state);
  }

  /** @param {State} state */
  async #present(state) {
    const { scene, frames } = state;
    this.#adopt(state);
    this.#staying = false;
    const watching = scene.seats[scene.viewer].out && !scene.result;
    if (!scene.seats[scene.viewer].out) this.#skip.hidden = true;
    await this.table.tell(frames, scene);
    this.#skip.hidden = !watching;
    fill(this.#next, scene.result?.champions.length ? "Play another match" : "Next round");
    const active = document.activeElement;
    const adrift = active === document.body || active === this.table.element || active === this.#skip;
    if (adrift) (scene.result ? this.#next : this.#skip).focus({ preventScroll: true });
  }

  /** @param {State} state */
  #adopt(state) {
    this.state = state;
    setSpeed(state.speed);
    setSound(state.sound);
    this.dispatchEvent(new Event("settings"));
    clearTimeout(this.#watcher);
    if (state.difficulty === "imperial" && state.imperial.status === "preparing") {
      this.#watcher = setTimeout(() => this.#watchImperial(), POLL_TIME);
    }
  }

  async #watchImperial() {
    const { imperial } = await this.#ask("/api/state").catch(() => this.state);
    this.#adopt({ ...this.state, imperial });
    if (imperial.status !== "preparing") this.#proceed();
  }

  /** Do whatever comes next without the player: an opponent's move, or the next deal after a pause. */
  #proceed() {
    const { scene, difficulty, imperial } = this.state;
    const free = !this.busy && !this.#holds && !dialogIsOpen() && !document.hidden;
    const counting = free && scene.result?.champions.length === 0 && !this.#staying;
    clearTimeout(this.#timer);
    this.table.element.dataset.busy = String(this.busy);
    this.#stay.hidden = this.#staying || Boolean(scene.result?.champions.length);
    this.#next.classList.toggle("counting", counting);
    if (counting) {
      this.#next.style.setProperty("--time", `${showdownTime()}ms`);
      this.#timer = setTimeout(() => this.#press("/api/next"), showdownTime());
    }
    if (!free || scene.result || scene.turn === scene.viewer) return;
    if (difficulty !== "imperial" || imperial.status === "ready") this.#press("/api/advance");
    else if (imperial.status === "failed")
      this.table.say("Imperial cannot play here.", "Choose Casual or Brainy.");
    else
      this.table.say(
        "Imperial is getting ready…",
        "The first time takes up to a minute. Casual and Brainy can play now.",
      );
  }

  /**
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<State>}
   */
  #ask(path, body) {
    const answer = this.#line.then(() => ask(path, body));
    this.#line = answer.catch(() => {});
    return answer;
  }
}

/** @param {unknown} error */
async function explain(error) {
  if (!(error instanceof Refusal)) return inform("Something went wrong", String(error), "Try again");
  const [title, answer] = TROUBLES[error.code] ?? ["That was refused", "Carry on"];
  const message =
    error.code === "stale" ? "It has been played in another tab, or on another device." : error.message;
  return inform(title, message, answer);
}
