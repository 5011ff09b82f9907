// The bins as stacks of pieces, and what a move would take from them and give to them.
import { element, fill, find } from "./dom.js";

// Lengths are shares of the board's height.
const THICKEST = 1 / 5;
const THINNEST = 1 / 60;
const THINNEST_CHANGE = 1 / 24;
const THINNEST_NUMBERED = 1 / 12;

/** @type {number[]} the heights that were last drawn */
let drawnHeights = [];

/** @typedef {(pieces: number) => number} Scale how high so many pieces reach */

/**
 * Pieces grow thinner towards the top of a stack, just enough for the tallest to fit. So two
 * pieces can still be counted beside seven hundred.
 * @param {number} tallest
 * @returns {Scale}
 */
function scaleFor(tallest) {
  /** @type {(bend: number) => Scale} */
  const bent = (bend) => (pieces) => THICKEST * Math.log1p(pieces * bend) / bend;
  let bend = 1e-4;
  while (bent(bend)(tallest) > 1.001) bend *= 1.05;
  return bent(bend);
}

/**
 * @param {string} className
 * @param {number} bottom
 * @param {number} top
 * @param {string} text
 */
function band(className, bottom, top, text = "") {
  const made = element("div", className, top - bottom < THINNEST_NUMBERED ? "" : text);
  made.style.bottom = `${100 * bottom}%`;
  made.style.height = `${100 * (top - bottom)}%`;
  return made;
}

/**
 * @param {string} kind
 * @param {number} from how many pieces lie below these
 * @param {number} to
 * @param {number} value
 * @param {Scale} scale
 */
function pieceBands(kind, from, to, value, scale) {
  const bands = [];
  let below = from;
  for (; below < to && scale(below + 1) - scale(below) >= THINNEST; below++)
    bands.push(band(`piece ${kind}`, scale(below), scale(below + 1), String(value)));
  const least = kind && below === from ? THINNEST_CHANGE : THINNEST;
  if (below < to)
    bands.push(band(`piece many ${kind}`, scale(below), Math.max(scale(to), scale(below) + least)));
  return bands;
}

/**
 * @param {number} value
 * @param {number} height
 * @param {number} change
 * @param {Scale} scale
 */
function stack(value, height, change, scale) {
  const kept = Math.min(height, height + change);
  const most = Math.max(height, height + change);
  const count = element("div", "count", height > 1 ? `×${height}` : "");
  if (change) count.prepend(element("b", "", change > 0 ? `+${change}` : `−${-change}`));
  const top = Math.max(scale(most), scale(kept) + (change ? THINNEST_CHANGE : 0));
  count.style.bottom = `${100 * (top + THINNEST)}%`;
  const pieces = element("div", "stack", count,
    ...pieceBands("", 0, kept, value, scale),
    ...pieceBands(change > 0 ? "given" : "taken", kept, most, value, scale));
  return element("div", most ? "bin" : "bin empty", pieces, element("div", "value", String(value)));
}

/**
 * Pieces as a sum with raised counts, such as 8 + 2³.
 * @param {number[]} counts by bin
 * @param {number[]} values
 * @param {number} spelt the largest count that is written out, as in 2 + 2
 */
export function typeset(counts, values, spelt = 1) {
  return counts.flatMap((count, i) => {
    const term = element("span", "", Array(count > spelt ? 1 : count).fill(values[i]).join(" + "));
    if (count > spelt) term.append(element("sup", "", String(count)));
    return count ? [" + ", term] : [];
  }).slice(1).reverse();
}

/**
 * @param {Answer} answer
 * @param {number[]} changes what the move that is pointed at adds to each height
 */
export function showBoard({ position, values, heights }, changes = heights.map(() => 0)) {
  const scale = scaleFor(Math.max(...heights.map((height, i) => height + Math.max(changes[i], 0))));
  const bins = values.map((value, i) => {
    const bin = stack(value, heights[i], changes[i], scale);
    bin.style.setProperty("--rank", String(i / Math.max(values.length - 1, 1)));
    bin.classList.toggle("grown", heights[i] > drawnHeights[i]);
    return bin;
  });
  drawnHeights = heights;
  fill("board", ...bins.reverse());
  find("board", HTMLElement).ariaLabel = `Stacks of pieces: ${position}`;
  const next = typeset(heights.map((height, i) => height + changes[i]), values);
  fill("position", ...typeset(heights, values),
    changes.some(Boolean) ? element("span", "next", " → ", ...next) : "");
}
