// Looking for a new version, and taking it between two rounds.

/** @import { Game } from "../game.js" */
/** @import { Progress } from "./releases.js" */
import { remember } from "../storage.js";
import { downloadLatest, prune } from "./releases.js";

/** Milliseconds. An installed game can stay open for weeks. */
const BETWEEN_LOOKS = 3_600_000;

/** @type {(() => Promise<void>) | null} Switches to a new version, all of which has arrived. */
let install = null;
let lastLook = -Infinity;

/**
 * Download the host's version. Offline, or if some of it is missing, the running one stays.
 * @param {Progress} progress
 */
export async function lookForUpdate(progress = () => {}) {
  lastLook = Date.now();
  try {
    install = await downloadLatest(progress);
    await prune();
  } catch (error) {
    if (navigator.onLine) console.warn(error);
  }
}

/** Load the page again: that of the new version, if one has arrived. */
export async function restart() {
  await install?.().catch(console.warn);
  if (install) remember("updated", "yes", "sessionStorage");
  location.reload();
}

/**
 * The finished round stays for as long as the player likes, and the new version shows the deal that follows.
 * @param {Game} game
 */
export function updateBetweenRounds(game) {
  let wasOver = false;
  game.addEventListener("settings", () => {
    const over = game.state.scene.result !== null;
    if (wasOver && !over && install) {
      game.hold();
      void restart();
    }
    wasOver = over;
    if (Date.now() - lastLook > BETWEEN_LOOKS) void lookForUpdate();
  });
  addEventListener("online", () => lookForUpdate());
}
