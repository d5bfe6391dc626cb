// A card table that draws any scene. It can be made more than once, and fills whatever box it is put in.

/** @import { Frame, Move, Scene } from "../types.js" */
import { cardFace } from "../cards.js";
import { counted, h, refresh } from "../dom.js";
import { Pace } from "../pace.js";
import { Banner } from "./banner.js";
import { Chooser } from "./chooser.js";
import { SeatView } from "./seat.js";
import { Teller } from "./teller.js";

const PILE_SHOWN = 4;

export class Table {
  /** @type {Scene | null} */
  scene = null;
  /** @type {SeatView[]} By seat number. Made afresh when the number of seats or the viewer changes. */
  seats = [];
  deck = h("div", { class: "stack" });
  pile = h("div", { class: "stack", "aria-hidden": "true" });
  stage = h("div", { class: "stage" });
  aside = h("div", { class: "aside" });
  caption = h("div", { class: "caption" });
  /** Where the Guard's guess and confirmations are asked for. */
  prompt = h("div", { class: "prompt" });
  /** A place for buttons, beside the viewer's hand. */
  actions = h("div", { class: "actions" });
  /** Above everything else, for what is in flight. */
  air = h("div", { class: "air", "aria-hidden": "true" });
  banner = new Banner();
  #rivals = h("div", { class: "rivals" });
  #own = h("div", { class: "near" });
  #deckLabel = h("span", { class: "label" });
  #pileLabel = h("span", { class: "label" });
  #pace = new Pace();
  #hooks;

  /**
   * @param {object} [hooks]
   * @param {(move: Move) => void} [hooks.onMove] Without it, no card can be played.
   * @param {(scene: Scene) => void} [hooks.onScene] Called for every scene drawn, those of frames included.
   */
  constructor(hooks = {}) {
    this.#hooks = hooks;
    const middle = h(
      "div",
      { class: "middle" },
      h("div", { class: "deck" }, this.deck, this.#deckLabel, this.aside),
      this.stage,
      h("div", { class: "pile" }, this.pile, this.#pileLabel),
    );
    const candles = ["left", "right"].map((side) => h("span", { class: `candles ${side}` }));
    const parts = [
      this.#rivals,
      middle,
      this.caption,
      this.#own,
      this.prompt,
      this.actions,
      this.banner.element,
    ];
    const baize = h("div", { class: "baize" }, ...candles, ...parts, this.air);
    this.element = h("div", { class: "table", tabindex: -1 }, baize);
    this.chooser = new Chooser(this, (move) => hooks.onMove?.(move));
  }

  /**
   * Draw a scene at once, with its choices on offer.
   * @param {Scene} scene
   */
  show(scene) {
    this.air.replaceChildren();
    this.draw(scene);
    this.say(waiting(scene));
    this.banner.show(scene);
    this.chooser.offer(this.#hooks.onMove ? scene.choices : []);
  }

  /**
   * Animate frames one at a time, and then show the scene that they lead to.
   * @param {Frame[]} frames
   * @param {Scene} scene
   */
  async tell(frames, scene) {
    this.#pace.hurry();
    const pace = (this.#pace = new Pace());
    if (frames.length) {
      this.chooser.offer([]);
      this.banner.show(null);
    }
    const teller = new Teller(this, pace);
    for (const frame of frames) {
      await teller.tell(frame);
      if (pace !== this.#pace) return;
    }
    this.show(scene);
  }

  /** Bring what is being told to its end now. */
  hurry() {
    this.#pace.hurry();
  }

  /**
   * @param {string} sentence
   * @param {string} [detail]
   */
  say(sentence, detail) {
    refresh(this.caption, [sentence, detail], () => [h("p", {}, sentence), detail && h("small", {}, detail)]);
  }

  /**
   * The cards and seats alone: no caption, choice or banner.
   * @param {Scene} scene
   */
  draw(scene) {
    if (this.scene?.seats.length !== scene.seats.length || this.scene.viewer !== scene.viewer)
      this.#seat(scene);
    this.scene = scene;
    for (const seat of this.seats) seat.show(scene);
    this.deck.style.setProperty("--depth", String(scene.deck));
    this.deck.setAttribute("aria-hidden", "true");
    refresh(this.deck, scene.deck > 0, () => [scene.deck > 0 && cardFace(null)]);
    this.#deckLabel.textContent = `Deck: ${counted(scene.deck, "card")}`;
    this.#pileLabel.textContent = "Discard pile";
    refresh(this.pile, scene.pile, () => scene.pile.map(lying).slice(-PILE_SHOWN));
    refresh(this.aside, scene.aside, () =>
      scene.aside.length ? [...scene.aside.map(cardFace), h("span", { class: "label" }, "Set aside")] : [],
    );
    const recap = scene.choices.length ? scene.log.findLast((entry) => entry.card !== null)?.text : undefined;
    refresh(this.stage, [scene.playing, recap], () => [
      scene.playing && cardFace(scene.playing.card),
      recap && h("p", { class: "recap" }, recap),
    ]);
    this.#hooks.onScene?.(scene);
  }

  /** @param {Scene} scene */
  #seat({ seats, viewer }) {
    this.seats = seats.map((_, index) => new SeatView(index, index === viewer));
    const clockwise = [...this.seats.slice(viewer + 1), ...this.seats.slice(0, viewer)];
    this.#rivals.replaceChildren(...clockwise.map((seat) => seat.element));
    this.#own.replaceChildren(this.seats[viewer].element);
  }
}

/**
 * A card of the pile, a little askew, and the same way each time that it is drawn.
 * @param {number} card
 * @param {number} depth
 */
function lying(card, depth) {
  const face = cardFace(card);
  face.style.rotate = `${((depth * 7) % 17) - 8}deg`;
  return face;
}

/** @param {Scene} scene */
function waiting({ turn, viewer, seats }) {
  if (turn === null) return "";
  return turn === viewer ? "Your turn." : `${seats[turn].name} is thinking…`;
}
