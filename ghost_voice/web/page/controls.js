// Which of the referee's offers this screen shows, and where.

import { button, find, make, part, redraw, write } from "./dom.js";
import { holderButtons } from "./holder.js";
import { drafts, drawOffers, offerButton } from "./offers.js";
import { openSetup } from "./setup.js";
import { nowShowing, tap, withOwnTap } from "./taps.js";

/**
 * @import { Holder } from "./holder.js"
 * @import { Offer, State } from "./state.js"
 */

const wrong = find("#wrong", HTMLDialogElement);
const menu = find("#menu", HTMLDialogElement);
const IN_A_HURRY = ["table.word"]; // not to be hunted for in the menu

/** @type {State} */
let state;
/** @type {number | null} */
let seat = null;

/** @param {Offer["use"]} use */
const offered = (use) => state.offers.filter((each) => each.use === use);

/** @type {import("./offers.js").Send} */
const send = (offer, text) => {
  menu.close();
  tap(offer, text, seat);
};

/**
 * @param {State} latest
 * @param {Holder} holder
 * @param {() => void} holderChanged
 */
export function drawControls(latest, holder, holderChanged) {
  const turn = (/** @type {State | undefined} */ each) =>
    String([each?.turn, each?.fragment, each?.seats.length]);
  if (turn(state) !== turn(latest)) drafts.clear();
  state = latest;
  seat = typeof holder === "string" ? null : holder.number;
  const controls = part("controls");
  const hadFocus = controls.contains(document.activeElement);

  const answers = offered("answer");
  write(part("question"), state.question);
  redraw(part("answers"), [answers, state.question], () => drawOffers(answers, send, "main"));

  // While a question is open, its buttons stand alone.
  const mayMove = holder === "anybody" || (typeof holder !== "string" && holder.name === state.turn);
  const moves = mayMove && !(state.question && answers.length) ? offered("move") : [];
  redraw(part("moves"), [moves, turn(state)], () => drawOffers(moves, send));

  const requests = offered("table");
  redraw(part("requests"), requests, () => requests.map((each) => offerButton(each, send)));
  const hurried = requests.filter((each) => IN_A_HURRY.includes(each.name));
  const shown = [holder, state.setting_up, state.seats, hurried, offered("mend").length > 0, !state.question];
  redraw(part("tools"), shown, () => {
    const all = tools(holder, hurried, holderChanged);
    return all.length ? [make("div", { class: "row" }, ...all)] : [];
  });

  if (hadFocus && !controls.contains(document.activeElement)) controls.focus({ preventScroll: true });
  nowShowing(state.moment);
}

/**
 * @param {Holder} holder
 * @param {Offer[]} hurried
 * @param {() => void} holderChanged
 */
function tools(holder, hurried, holderChanged) {
  if (state.setting_up) return state.laptop ? [button("Set up with a form", () => openSetup(state))] : [];
  if (holder === "watching" || state.question) return [];
  if (holder === "undecided") {
    return [make("span", {}, "Who has this screen?"), ...holderButtons(state, holderChanged)];
  }
  const mend = offered("mend").length
    ? [button("That's wrong", openWrong, { "aria-haspopup": "dialog" })]
    : [];
  return [...hurried.map((each) => offerButton(each, send)), ...mend];
}

// It keeps the moment at which it was opened, or a correction could land on somebody else's letter.
async function openWrong() {
  part("mends").replaceChildren();
  wrong.showModal();
  const { moment, offers } = await withOwnTap(state);
  const mend = (/** @type {string} */ offer, /** @type {string} */ text) => {
    wrong.close();
    tap(offer, text, seat, moment);
  };
  const mends = offers.filter((each) => each.use === "mend");
  part("mends").replaceChildren(...drawOffers(mends, mend));
}
