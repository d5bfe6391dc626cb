// The coach's way into the page.

/** @import { Game } from "../game.js" */
/** @import { Menu } from "../menu.js" */

/**
 * Called once, when the page is built and before the game starts.
 * @param {Game} game
 * @param {Menu} menu
 */
export function installCoach(game, menu) {}
