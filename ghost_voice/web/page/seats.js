// The seats in order, each with its losses.

import { make, part, redraw } from "./dom.js";

/** @import { Seat, State } from "./state.js" */

const SCALES = [1, 0.9, 0.8, 0.72, 0.65, 0.58, 0.52, 0.46, 0.4];
const LONG_NAME = 12;

const seats = part("seats");
addEventListener("resize", fit);

/** @param {State} state */
export function drawSeats(state) {
  const shown = [state.seats, state.turn, state.winners, state.loss_letters, state.setting_up];
  redraw(seats, shown, () => state.seats.map((seat) => card(seat, state)));
  const longNames = state.seats.some((seat) => seat.name.split(" ").some((word) => word.length > LONG_NAME));
  seats.classList.toggle("long-names", longNames);
  const room = JSON.stringify([state.seats, state.winners, state.notices, state.loss_letters]);
  if (room !== seats.dataset.fitted) fit();
  seats.dataset.fitted = room;
}

/**
 * @param {Seat} seat
 * @param {State} state
 */
function card(seat, state) {
  const standing = state.winners.includes(seat.name)
    ? "won"
    : seat.out
      ? "out"
      : seat.skipped
        ? "skipped"
        : "";
  const marks = [...state.loss_letters].map((letter, place) =>
    make("span", { class: place < seat.losses ? "mark earned" : "mark", "aria-hidden": true }, letter),
  );
  const tally = `${seat.losses} lost`;
  const notes = [seat.losses > marks.length ? tally : "", standing];
  const score = make(
    "span",
    { class: "score" },
    ...marks,
    make("span", { class: "unseen" }, seat.losses > marks.length ? "" : tally),
    make("span", { class: "note" }, notes.filter(Boolean).join(", ")),
  );
  return make(
    "li",
    { class: `seat ${standing}`, "aria-current": seat.name === state.turn },
    make("bdi", { class: "name" }, seat.name),
    state.setting_up ? "" : score,
  );
}

// Nobody can scroll a television, so the seats shrink until they are all on it.
function fit() {
  const column = seats.parentElement;
  const top = (column?.getBoundingClientRect().top ?? 0) + scrollY;
  const room = innerHeight * 0.96 - top;
  for (const scale of SCALES) {
    seats.style.setProperty("--seat-scale", String(scale));
    if (seats.offsetHeight <= room) return;
  }
}
