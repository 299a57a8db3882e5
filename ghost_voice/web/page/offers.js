// Draws offers: the alphabet for a letter, a box for a word, and a button for the rest.

import { button, make } from "./dom.js";

/**
 * @import { Offer } from "./state.js"
 * @typedef {(offer: string, text: string) => void} Send
 */

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/** @type {Map<string, string>} what is half typed, which outlasts a question that comes in between */
export const drafts = new Map();

/**
 * @param {Offer[]} offers
 * @param {Send} send
 * @param {string} kind the buttons' class
 */
export function drawOffers(offers, send, kind = "") {
  const letters = offers.filter((each) => each.blank === "letter");
  const boxes = offers.filter((each) => each.blank === "word" || each.blank === "text");
  const buttons = offers.filter((each) => !each.blank).map((each) => offerButton(each, send, kind));
  return [
    ...(letters.length ? [keypad(letters, send)] : []),
    ...boxes.map((each) => box(each, send)),
    ...(buttons.length ? [make("div", { class: "row" }, ...buttons)] : []),
  ];
}

/**
 * @param {Offer} offer
 * @param {Send} send
 */
export function offerButton(offer, send, kind = "") {
  return button(offer.label, () => send(offer.name, ""), { class: kind, "data-offer": offer.name });
}

/**
 * One alphabet. Where there are two ends to add to, a switch above it says which.
 * @param {Offer[]} ends
 * @param {Send} send
 */
function keypad(ends, send) {
  let chosen = ends[ends.length - 1];
  const switches = ends.map((end) => {
    const choose = () => {
      chosen = end;
      for (const each of switches) each.setAttribute("aria-pressed", String(each === self));
    };
    const self = button(end.label, choose, { "aria-pressed": String(end === chosen) });
    return self;
  });
  // The whole alphabet is one stop for the Tab key.
  const keys = ALPHABET.map((letter, place) =>
    button(letter, () => send(chosen.name, letter), { "data-offer": letter, tabindex: place ? "-1" : "0" }),
  );
  const pad = make("div", { class: "keys", role: "toolbar", "aria-label": "Letters" }, ...keys);
  pad.addEventListener("keydown", (event) => {
    const [place, step] = [keys.findIndex((each) => each.matches(":focus")), STEPS.get(event.key)];
    if (step) keys.at((place + step) % keys.length)?.focus();
  });
  const above = ends.length > 1 ? make("div", { class: "row" }, ...switches) : "";
  const label = ends.length === 1 && chosen.use === "mend" ? make("p", {}, chosen.label) : "";
  return make("div", { class: "keypad" }, label, above, pad);
}

/**
 * @param {Offer} offer
 * @param {Send} send
 */
function box(offer, send) {
  // No corrections or suggestions: they would be a look in the dictionary.
  const input = make("input", {
    "aria-label": offer.label,
    placeholder: offer.label,
    maxlength: "64",
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: offer.blank === "word" ? "characters" : "words",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  input.value = drafts.get(offer.name) ?? "";
  input.addEventListener("input", () => drafts.set(offer.name, input.value));
  const form = make(
    "form",
    { class: "box" },
    input,
    make("button", { class: "main", "data-offer": offer.name }, "Send"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(offer.name, input.value);
  });
  return form;
}

// Typing a letter goes to its key, and Enter plays it. A stray key press is no move.
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/i.test(event.key)) return;
  const within = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const key = within?.querySelector(`.keys [data-offer="${event.key.toUpperCase()}"]`);
  if (key instanceof HTMLElement) key.focus();
});
