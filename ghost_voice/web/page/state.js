// What the laptop sends. docs/for-programs.md describes each key.

/**
 * @typedef {object} Seat
 * @property {number} number
 * @property {string} name
 * @property {number} losses
 * @property {boolean} out
 * @property {boolean} skipped
 * @property {boolean} computer
 *
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} label
 * @property {"move" | "answer" | "mend" | "table"} use
 * @property {"letter" | "word" | "text" | null} blank
 *
 * @typedef {object} State
 * @property {number} moment
 * @property {boolean} laptop
 * @property {string[]} title
 * @property {boolean} setting_up
 * @property {string} fragment
 * @property {number | null} newest
 * @property {string | null} turn
 * @property {boolean} challenge
 * @property {string[]} winners
 * @property {Seat[]} seats
 * @property {string} loss_letters
 * @property {string} losing_word
 * @property {string} verdict
 * @property {string} meaning
 * @property {string} looked_up
 * @property {string} prompt
 * @property {string} said
 * @property {string} question
 * @property {Offer[]} offers
 * @property {{number: number, text: string}[]} announcements
 * @property {"listening" | "speaking" | "paused" | "typing"} activity
 * @property {string} took
 * @property {"voice" | "keyboard" | "tap" | null} took_from
 * @property {number} talk_count
 * @property {string[]} notices
 * @property {string} phones_address
 * @property {boolean} inviting
 */

export {};
