// The fragment, as large as the room allows.

import { make, part, redraw } from "./dom.js";

/** @import { State } from "./state.js" */

// The space that a tile takes with its gaps, in tile widths. board.css has the same shape.
const ACROSS = 1.1;
const DOWN = 1.32;
const WORTH_A_LINE = 1.45; // a word reads best on one line, so another must make it this much larger

const tiles = part("tiles");
new ResizeObserver(fit).observe(part("tiles-room"));

/** @param {State} state */
export function drawTiles(state) {
  const letters = [...(state.losing_word || state.fragment)];
  const what = state.losing_word ? "The round ended on" : "The fragment is";
  tiles.setAttribute("aria-label", letters.length ? `${what} ${letters.join(", ")}` : "No letters");
  const tile = (/** @type {string} */ letter, /** @type {number} */ place) => {
    const kind = state.losing_word ? "lost" : place === state.newest ? "newest" : "";
    return make("div", { class: `tile ${kind}` }, make("span", {}, letter));
  };
  const build = () => (letters.length ? letters.map(tile) : [make("div", { class: "tile waiting" })]);
  if (redraw(tiles, [letters, state.newest, what], build)) fit();
}

function fit() {
  const count = tiles.childElementCount;
  let best = { width: 0, columns: 1, worth: 0 };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const width = Math.min(tiles.clientWidth / columns / ACROSS, tiles.clientHeight / rows / DOWN);
    const worth = width / (rows > 1 ? WORTH_A_LINE * rows ** 0.4 : 1);
    if (worth > best.worth) best = { width, columns, worth };
  }
  tiles.style.setProperty("--tile-width", `${Math.floor(best.width)}px`);
  tiles.style.setProperty("--columns", String(best.columns));
}
