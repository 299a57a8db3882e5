// Set-up as a form, and the saved games. The laptop checks everything, and words what is wrong.

import { button, find, make, part, write } from "./dom.js";
import { ask, reasonOf } from "./laptop.js";
import { chosenList } from "./word-list.js";

/**
 * @import { State } from "./state.js"
 * @typedef {{number: number, started: string, variant: string, players: string[], rounds: number}} SavedGame
 */

const FIRST_SEATS = 4;

const dialog = find("#setup", HTMLDialogElement);
const form = find("#form", HTMLFormElement);
const roster = part("roster");
let busy = false;

part("add-seat").addEventListener("click", () => addSeat("").focus());
find("[name=children]", HTMLInputElement).addEventListener("change", () => {
  const computer = find("[name=computer]", HTMLSelectElement);
  if (computer.value && filledIn().children) computer.value = "easy";
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  open(async () => ask("start", { ...filledIn(), list: await chosenList() }));
});

/** @param {State} state */
export async function openSetup(state) {
  if (!roster.childElementCount) {
    for (const seat of state.seats) if (!seat.computer) addSeat(seat.name);
    while (roster.childElementCount < FIRST_SEATS) addSeat("");
  }
  write(part("unfit"), "");
  dialog.showModal();
  roster.querySelector("input")?.focus();
  try {
    /** @type {SavedGame[]} */
    const games = (await ask("games")).games;
    part("saved").hidden = !games.length;
    part("saved-games").replaceChildren(...games.map(savedGame));
  } catch (error) {
    write(part("unfit"), reasonOf(error));
  }
}

/** @param {() => Promise<unknown>} request */
async function open(request) {
  if (busy) return;
  busy = true;
  try {
    await request();
    dialog.close();
  } catch (error) {
    write(part("unfit"), reasonOf(error));
  }
  busy = false;
}

/** @param {string} name */
function addSeat(name) {
  const seat = `Seat ${roster.childElementCount + 1}`;
  const box = (/** @type {string} */ label) =>
    make("input", { "aria-label": label, placeholder: label, maxlength: "64", autocomplete: "off" });
  const first = box(seat);
  first.value = name;
  const team = button("+ Teammate", addTeammate, { "aria-label": `Add a teammate to ${seat}` });
  function addTeammate() {
    const teammate = box(`${seat}, teammate ${row.querySelectorAll("input").length}`);
    team.before(teammate);
    teammate.focus();
  }
  const row = make("li", {}, first, team);
  roster.append(row);
  return first;
}

function filledIn() {
  const values = new FormData(form);
  const seats = [...roster.children].map((row) =>
    [...row.querySelectorAll("input")].map((each) => each.value.replace(/\s+/g, " ").trim()).filter(Boolean),
  );
  return {
    seats: seats.filter((names) => names.length),
    computers: values.getAll("computer").filter(Boolean),
    variant: values.get("variant"),
    finish: values.get("finish"),
    children: values.has("children"),
    dictionary: values.get("dictionary"),
    list_alone: values.has("alone"),
  };
}

/** @param {SavedGame} game */
function savedGame(game) {
  const started = new Date(game.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const element = button(game.players.join(", "), () => open(() => ask("resume", { number: game.number })));
  element.append(make("small", {}, `${started}, ${game.variant}, round ${game.rounds + 1}`));
  return element;
}
