// Sends a tap with the moment that the player was looking at, and shows why if it did not count.

import { find, write } from "./dom.js";
import { ask, reasonOf } from "./laptop.js";

/** @import { State } from "./state.js" */

// A finger that lands this soon after a change was aimed at what came before: a double tap, or a race.
const SETTLING_MS = 350;
const TOAST_MS = 5000;

const toast = find(".toast", HTMLElement);
let toastTimer = 0;
let latest = 0;
let settled = 0;
let settlingTimer = 0;
let pressedAt = 0;
let lastTap = { moment: -1, answered: Promise.resolve() };

addEventListener("pointerdown", () => (pressedAt = settled), true);
addEventListener("keydown", () => (pressedAt = 0), true);
addEventListener("click", () => (pressedAt = 0));

/**
 * Call it once the buttons of this moment are drawn.
 * @param {number} moment
 */
export function nowShowing(moment) {
  if (moment !== latest) {
    settled ||= moment;
    latest = moment;
    clearTimeout(settlingTimer);
    settlingTimer = setTimeout(() => {
      settled = latest;
      markSettling();
    }, SETTLING_MS);
  }
  markSettling();
}

function markSettling() {
  for (const each of document.querySelectorAll("main [data-offer], #menu [data-offer]")) {
    each.setAttribute("aria-disabled", String(settled !== latest));
  }
}

/**
 * @param {string} offer
 * @param {string} text
 * @param {number | null} seat
 * @param {number} moment
 */
export function tap(offer, text, seat, moment = pressedAt || settled) {
  const answered = ask("tap", { moment, offer, text, seat }).catch((error) => tell(reasonOf(error)));
  lastTap = { moment, answered };
}

/**
 * The game with this screen's own tap in it, which slow Wi-Fi may not have brought back yet.
 * @param {State} shown
 * @returns {Promise<State>}
 */
export async function withOwnTap(shown) {
  if (lastTap.moment !== shown.moment) return shown;
  await lastTap.answered;
  return ask("state").catch(() => shown);
}

/** @param {string} message */
export function tell(message) {
  write(toast, message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write(toast, ""), TOAST_MS);
}
