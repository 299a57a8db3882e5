// Everything that is only looked at, or listened to.

import { make, part, redraw, write } from "./dom.js";
import { drawSeats } from "./seats.js";
import { drawTiles } from "./tiles.js";

/** @import { State } from "./state.js" */

const ACTIVITIES = {
  listening: "Listening",
  speaking: "Speaking",
  paused: "Paused",
  typing: "Not listening",
};
const SOURCES = { voice: "Heard", keyboard: "Typed", tap: "Tapped" };
const TALK_MS = 3000;
const LONG_PROMPT = 24;
const LOG_LENGTH = 20;

/** @type {State | undefined} */
let before;
let talkTimer = 0;

/**
 * @param {State} state
 * @param {boolean} myTurn
 */
export function drawBoard(state, myTurn) {
  const title = state.title.length ? state.title : ["Ghost"];
  redraw(part("title"), title, () => title.map((each) => make("span", {}, `${each} `)));
  redraw(part("notices"), state.notices, () => state.notices.map((each) => make("p", {}, each)));
  drawStatus(state);
  drawWords(state, myTurn);
  drawInvitation(state);
  drawTiles(state);
  drawSeats(state);
  announce(state);
  before = state;
}

/** @param {string} reason */
export function drawAway(reason) {
  write(part("away"), reason);
  part("away").hidden = !reason;
  document.body.classList.toggle("away", Boolean(reason));
}

/** @param {State} state */
function drawStatus(state) {
  write(part("activity"), ACTIVITIES[state.activity]);
  part("activity").dataset.activity = state.activity;
  redraw(part("took"), [state.took, state.took_from], () =>
    state.took_from ? [`${SOURCES[state.took_from]} `, make("b", {}, state.took)] : [],
  );
  if (before && state.talk_count > before.talk_count) {
    part("talk").hidden = false;
    clearTimeout(talkTimer);
    talkTimer = setTimeout(() => (part("talk").hidden = true), TALK_MS);
  }
}

/**
 * @param {State} state
 * @param {boolean} myTurn
 */
function drawWords(state, myTurn) {
  const prompt = part("prompt");
  const waiting = state.setting_up && !state.question && !state.said;
  write(prompt, waiting ? "Getting ready on the laptop…" : state.prompt);
  prompt.classList.toggle("won", state.winners.length > 0);
  if (myTurn && !prompt.classList.contains("mine")) scrollTo(0, 0); // back from the seats to the letters
  prompt.classList.toggle("mine", myTurn);
  prompt.classList.toggle("long", state.prompt.length > LONG_PROMPT || Boolean(state.question));
  write(part("verdict"), state.verdict);
  write(part("looked-up"), state.looked_up || state.meaning);
  write(part("said"), state.said);
}

/** @param {State} state */
function drawInvitation(state) {
  part("invitation").hidden = !state.inviting;
  if (state.phones_address === (before?.phones_address ?? "")) return;
  for (const each of document.querySelectorAll(".address"))
    each.replaceChildren(...breakable(state.phones_address));
  for (const each of document.querySelectorAll("img.code")) each.setAttribute("src", `qr.svg?${Date.now()}`);
}

/** @param {string} address */
function breakable(address) {
  const token = address.lastIndexOf("/", address.length - 2) + 1;
  return [address.slice(0, token), make("wbr", {}), address.slice(token)];
}

/**
 * For a screen reader: each new announcement, once. On arriving, only the latest.
 * @param {State} state
 */
function announce(state) {
  const log = part("announcements");
  const told = before?.announcements.at(-1)?.number;
  const news = state.announcements.filter((each) => each.number > (told ?? 0));
  log.append(...(before ? news : news.slice(-1)).map((each) => make("p", {}, each.text)));
  while (log.childElementCount > LOG_LENGTH) log.firstElementChild?.remove();
}
