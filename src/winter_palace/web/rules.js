// The rules on one panel, and each persona's own. These are words for people: the page applies none of them.

/** @import { Scene } from "./types.js" */
import { cameo, cardFace, cards, persona } from "./cards.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @param {Scene} scene */
export function openRules({ goal, aside }) {
  const steps = [
    ["Hold one card.", "On your turn you draw a second, and play one of the two."],
    ["Stay in.", "The last player left wins the round, and a token."],
    ["Or hold the highest card", "when the deck is down to its last."],
  ];
  const endless = [
    "This table is endless. You may aim at a protected player, to no effect.",
    "Out of courtesy, nobody targets you before your first move of a round.",
  ];
  const classic = [
    `The first to ${goal} tokens wins the match. A protected player cannot be chosen.`,
    "With nobody to choose, a card has no effect, but a Knyaz must hit its own player.",
    aside.length ? "Three cards are set aside face up." : "",
  ];
  openDialog(
    "How to play",
    "rules",
    h(
      "div",
      {},
      h(
        "p",
        { class: "motto" },
        "Get your letter to the Tsarevna Elizabeth, and keep your rivals’ from her.",
      ),
      h("ol", {}, ...steps.map(([lead, rest]) => h("li", {}, h("b", {}, lead), ` ${rest}`))),
      h(
        "p",
        {},
        "A tie goes to the higher total of discards, and is shared if that ties too. The winner starts the next ",
        "round. A card that a Knyaz makes you discard has no effect, unless it is the Tsarevna.",
      ),
      h("p", {}, "Click the card to play, then a player’s face-down card, then, for a Guard, your guess."),
      h("p", {}, (goal === null ? endless : classic).join(" ")),
      h("h3", {}, "By keyboard"),
      h(
        "p",
        {},
        "The arrows or Tab move, Enter chooses and Esc puts a card back. Or type numbers: the card’s value, ",
        "the player (1 to 3 from the left, 0 for yourself), then the guess.",
      ),
    ),
    h(
      "ul",
      { class: "cast" },
      ...cards.map(({ value, copies, persona: { name, effect } }) => {
        const words = h("span", {}, h("b", {}, name), h("small", {}, ` × ${copies}`), h("span", {}, effect));
        return h("li", {}, h("button", { click: () => openPersona(value) }, cameo(value), words));
      }),
    ),
  );
}

/** @param {number} value */
export function openPersona(value) {
  const { name, person, title, effect, history } = persona(value);
  const words = [
    h("h3", {}, person),
    h("p", { class: "motto" }, title),
    h("p", {}, history),
    h("p", {}, h("b", {}, effect)),
  ];
  openDialog(name, "persona", cardFace(value), h("div", {}, ...words));
}
