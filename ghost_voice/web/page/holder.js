// Who has this screen: one player, anybody, or nobody in particular, as on the television.

import { button, find, make, redraw } from "./dom.js";
import { recall, remember } from "./storage.js";

/**
 * @import { Seat, State } from "./state.js"
 * @typedef {Seat | "anybody" | "watching" | "undecided"} Holder
 * @typedef {{sitting: string, role?: "anybody" | "watching", name?: string, number?: number, others?: string[]}} Kept
 */

const ROLES = /** @type {const} */ ([
  ["anybody", "Anybody"],
  ["watching", "Just watch"],
]);

const select = find("#holder", HTMLSelectElement);

/**
 * @param {State} state
 * @returns {Holder}
 */
export function holderIn(state) {
  /** @type {Kept | null} */
  const kept = JSON.parse(recall("holder") ?? "null");
  if (kept?.sitting !== location.pathname) return "undecided";
  if (kept.role) return kept.role;
  // By name, which lasts into a new game. A seat that changed its name alone is still the same seat.
  const renamed = (/** @type {Seat} */ seat) =>
    seat.number === kept.number && String(othersThan(seat, state)) === String(kept.others);
  const seat = state.seats.find((each) => each.name === kept.name) ?? state.seats.find(renamed);
  if (seat && (seat.name !== kept.name || !renamed(seat))) keep(seat, state);
  return seat ?? "undecided";
}

/**
 * @param {State} state
 * @param {Holder} holder
 * @param {() => void} changed
 */
export function drawHolder(state, holder, changed) {
  const all = choices(state);
  select.hidden = state.setting_up;
  redraw(select, all, () => [
    make("option", { value: "undecided", disabled: true }, "Seat?"),
    ...all.map((each) => make("option", { value: keyOf(each.holder) }, each.label)),
  ]);
  select.value = keyOf(holder);
  select.onchange = () => {
    const chosen = all.find((each) => keyOf(each.holder) === select.value);
    if (chosen) keep(chosen.holder, state);
    changed();
  };
}

/**
 * The same choice as buttons, for a screen that has only just joined.
 * @param {State} state
 * @param {() => void} changed
 */
export function holderButtons(state, changed) {
  return choices(state).map(({ holder, label }) =>
    button(label, () => {
      keep(holder, state);
      changed();
      scrollTo(0, 0);
    }),
  );
}

/** @param {State} state */
function choices(state) {
  return [
    ...state.seats.filter((seat) => !seat.computer).map((seat) => ({ holder: seat, label: seat.name })),
    ...ROLES.map(([holder, label]) => ({ holder, label })),
  ];
}

/** @param {Holder} holder */
const keyOf = (holder) => (typeof holder === "string" ? holder : String(holder.number));

/**
 * @param {Seat} seat
 * @param {State} state
 */
const othersThan = (seat, state) => state.seats.filter((each) => each !== seat).map((each) => each.name);

/**
 * @param {Seat | "anybody" | "watching"} holder
 * @param {State} state
 */
function keep(holder, state) {
  const who =
    typeof holder === "string"
      ? { role: holder }
      : { name: holder.name, number: holder.number, others: othersThan(holder, state) };
  remember("holder", JSON.stringify({ sitting: location.pathname, ...who }));
}
