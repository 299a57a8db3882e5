// A table's own word list, dropped, chosen or pasted. The laptop reads it, and says what it kept.

import { find, make, part } from "./dom.js";
import { ask, reasonOf } from "./laptop.js";

/**
 * @typedef {object} Report
 * @property {number} list
 * @property {string} name
 * @property {number} kept_count
 * @property {string[]} kept
 * @property {number} left_out_count
 * @property {{line: number, text: string, reason: string}[]} left_out
 * @property {number} definitions
 * @property {string[]} columns
 * @property {string[]} notes
 * @property {boolean} too_few
 */

const TYPING_MS = 400;
const LONGEST_NAME = 60;

const pasted = find("#pasted", HTMLTextAreaElement);
const chooser = find("#file", HTMLInputElement);
const column = find("#column", HTMLInputElement);
/** @type {File | undefined} */
let file;
/** @type {Promise<number | null>} */
let reading = Promise.resolve(null);
let timer = 0;

/** Its number on the laptop, if there is one. Throws if it could not be read. */
export function chosenList() {
  if (timer) read();
  return reading;
}

pasted.addEventListener("input", () => {
  chooser.value = "";
  file = pasted.value.trim() ? new File([pasted.value], "pasted list") : undefined;
  readSoon();
});
column.addEventListener("input", readSoon);
chooser.addEventListener("change", () => take(chooser.files?.[0]));
part("drop-list").addEventListener("click", () => take(undefined));
// Anywhere on the page, or a near miss would make the browser leave the game to open the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  event.preventDefault();
  if (part("setup").matches("[open]")) take(dropped);
});

/** @param {File | undefined} taken */
function take(taken) {
  file = taken;
  pasted.value = column.value = chooser.value = "";
  read();
}

function readSoon() {
  clearTimeout(timer);
  timer = setTimeout(read, TYPING_MS);
}

function read() {
  clearTimeout(timer);
  timer = 0;
  const [report, sent] = [part("report"), file];
  part("list-options").hidden = !sent;
  report.replaceChildren(...(sent ? ["Reading…"] : []));
  // One at a time, as the laptop keeps only the latest.
  const mine = reading
    .catch(() => null)
    .then(async () => {
      if (!sent) return null;
      const about = new URLSearchParams({
        name: sent.name.slice(-LONGEST_NAME),
        column: column.value.trim(),
      });
      /** @type {Report} */
      const found = await ask(`list?${about}`, sent);
      if (reading === mine) report.replaceChildren(...described(found));
      return found.list;
    });
  reading = mine;
  mine.catch((error) => reading === mine && report.replaceChildren(trouble(reasonOf(error))));
}

/** @param {string} text */
const trouble = (text) => make("p", { class: "trouble" }, text);

/** @param {Report} report */
function described(report) {
  const items = (/** @type {string[]} */ shown, /** @type {number} */ count) =>
    [...shown, ...(count > shown.length ? [`and ${count - shown.length} more`] : [])].map((each) =>
      make("li", {}, each),
    );
  const leftOut = report.left_out.map((each) => `Line ${each.line}: ${each.text} (${each.reason})`);
  const facts = [
    report.columns.length ? `Columns used: ${report.columns.join(", ")}.` : "",
    report.definitions ? `Your definitions: ${report.definitions}.` : "",
    report.too_few ? "Too few to play with alone, so they are best added to the list above." : "",
  ];
  return [
    make("p", {}, `Kept ${report.kept_count} from ${report.name}`),
    make("ul", { class: "kept", "aria-label": "Kept" }, ...items(report.kept, report.kept_count)),
    make("p", {}, `Left out ${report.left_out_count || "nothing"}`),
    make("ul", { "aria-label": "Left out" }, ...items(leftOut, report.left_out_count)),
    make("small", {}, facts.join(" ")),
    ...report.notes.map(trouble),
  ];
}
