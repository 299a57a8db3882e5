// The evening's rounds and words.

import { find, make, part } from "./dom.js";
import { ask, reasonOf } from "./laptop.js";

/** @typedef {{game: number, word: string, loser: string, told: string, meaning: string}} Round */

export async function openRounds() {
  const past = part("past");
  past.replaceChildren();
  find("#rounds", HTMLDialogElement).showModal();
  try {
    /** @type {Round[]} */
    const rounds = (await ask("rounds")).rounds;
    const games = [...new Set(rounds.map((each) => each.game))].reverse();
    const lists = games.flatMap((game) => [
      make("h3", {}, `Game ${game}`),
      make("ol", {}, ...rounds.filter((each) => each.game === game).map(entry)),
    ]);
    past.replaceChildren(...(rounds.length ? lists : ["No round has ended yet."]));
  } catch (error) {
    past.replaceChildren(reasonOf(error));
  }
}

/** @param {Round} round */
function entry(round) {
  return make("li", {}, make("b", {}, round.word), round.told, make("small", {}, round.meaning));
}
