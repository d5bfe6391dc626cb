// What the server sends. docs/server.md says what the fields mean.

/** @typedef {{card: number, target?: number, guess?: number}} Move */
/** @typedef {{move: Move, note: string | null, warning: string | null}} Option */
/** @typedef {{card: number, forbidden: string | null, options: Option[]}} Choice */
/** @typedef {{seat: number | null, card: number | null, text: string}} Entry */
/** @typedef {"casual" | "brainy" | "imperial"} Difficulty */
/** @typedef {"slow" | "normal" | "fast" | "instant"} Speed */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} tokens
 * @property {(number | null)[]} hand
 * @property {number | null} known
 * @property {boolean} knows_yours
 * @property {number[]} discards
 * @property {number} total
 * @property {boolean} protected
 * @property {boolean} spared
 * @property {boolean} out
 */

/**
 * @typedef {object} Result
 * @property {number[]} winners
 * @property {string} headline
 * @property {string} reason
 * @property {number[]} champions
 * @property {string | null} match_headline
 */

/**
 * @typedef {object} Scene
 * @property {string} rules
 * @property {number} number
 * @property {number | null} goal
 * @property {number} viewer
 * @property {number | null} turn
 * @property {boolean} last_turn
 * @property {number} moves
 * @property {number} deck
 * @property {number[]} aside
 * @property {number[]} pile
 * @property {Move | null} playing
 * @property {Seat[]} seats
 * @property {Record<number, number>} unseen
 * @property {Entry[]} log
 * @property {Choice[]} choices
 * @property {Result | null} result
 */

/**
 * @typedef {object} Frame
 * @property {string} kind
 * @property {string} text
 * @property {number | null} seat
 * @property {number | null} target
 * @property {number | null} card
 * @property {Scene} scene
 */

/**
 * @typedef {object} TableSummary
 * @property {string} name
 * @property {number} opponents
 * @property {number | null} goal
 * @property {number | null} number
 * @property {number[]} tokens
 */

/** @typedef {{difficulty: Difficulty, speed: Speed, sound: boolean, study: boolean}} Settings */

/**
 * @typedef {object} Progress
 * @property {number} revision
 * @property {string} table
 * @property {TableSummary[]} tables
 * @property {{status: "preparing" | "ready" | "failed", studied: number}} imperial
 * @property {boolean} helped
 * @property {number | null} round_id
 * @property {string | null} notice
 * @property {Scene} scene
 * @property {Frame[]} frames
 */

/** @typedef {Settings & Progress} State */

/**
 * @typedef {object} Card
 * @property {number} value
 * @property {number} copies
 * @property {{name: string, person: string, title: string, effect: string, history: string, colour: string}} persona
 */

export {};
