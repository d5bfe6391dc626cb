// What can keep the game from starting, in words for the player.

const TROUBLES = {
  download: ["The download failed", "Check your connection, and try again. What has arrived is kept."],
  blocked: [
    "This browser will not save the game",
    "It blocks this site’s storage. Allow cookies and site data here, or leave private browsing, and try again.",
  ],
  full: [
    "There is no room to save the game",
    "This browser’s storage is full. Free some space on this device, and try again.",
  ],
  old: ["This browser is too old", "It cannot run the game’s engine. Update it, or open the link in another."],
  fault: [
    "The game could not start",
    "Close other tabs to free some memory, and try again. Your saved game is unharmed.",
  ],
};

/** @typedef {keyof typeof TROUBLES} TroubleKind */

export class Trouble extends Error {
  /**
   * @param {TroubleKind} kind
   * @param {string} [advice] In place of the usual advice.
   */
  constructor(kind, advice) {
    super(advice ?? TROUBLES[kind][1]);
    this.kind = kind;
    this.heading = TROUBLES[kind][0];
  }

  /** @param {unknown} error */
  static of(error) {
    if (error instanceof Trouble) return error;
    console.error(error);
    return new Trouble(error instanceof WebAssembly.CompileError ? "old" : "fault");
  }
}
