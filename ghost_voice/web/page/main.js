// Wires the page together. It holds no rules, and makes none of the referee's sentences.

import { drawAway, drawBoard } from "./board.js";
import { drawControls } from "./controls.js";
import { find, part } from "./dom.js";
import { drawHolder, holderIn } from "./holder.js";
import { watch } from "./laptop.js";
import { openRounds } from "./rounds.js";
import { openSetup } from "./setup.js";
import { switchTheme } from "./theme.js";

/** @type {import("./state.js").State} */
let state;

/** @param {string} id */
const sheet = (id) => find(`#${id}`, HTMLDialogElement);

function draw() {
  const holder = holderIn(state);
  part("open-setup").hidden = !state.laptop;
  part("open-code").hidden = !state.phones_address;
  drawHolder(state, holder, draw);
  drawControls(state, holder, draw);
  drawBoard(state, typeof holder !== "string" && holder.name === state.turn);
}

const MENU = {
  "open-rounds": openRounds,
  "open-code": () => sheet("code").showModal(),
  "open-setup": () => openSetup(state),
  "switch-theme": switchTheme,
  "fill-screen": () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
};
for (const [id, act] of Object.entries(MENU)) {
  part(id).addEventListener("click", () => {
    sheet("menu").close();
    act();
  });
}
part("fill-screen").hidden = !document.fullscreenEnabled;
part("open-menu").addEventListener("click", () => sheet("menu").showModal());
for (const each of document.querySelectorAll("[data-close]")) {
  each.addEventListener("click", () => each.closest("dialog")?.close());
}

watch((latest) => {
  if (state?.setting_up && !latest.setting_up) sheet("setup").close(); // it was done by voice meanwhile
  state = latest;
  draw();
}, drawAway);
