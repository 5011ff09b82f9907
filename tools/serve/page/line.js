// Best play from the position to the end of the game.
import { button, counted, element, fill, fillChips, find, messageOf } from "./dom.js";

let linesAsked = 0;

/**
 * @param {Source} source
 * @param {Address} address
 * @param {Answer} answer
 * @param {(choices: Choice[]) => void} play
 */
export async function showLine(source, { game, at, hidden }, { position, depth }, play) {
  const asked = ++linesAsked;
  /** @type {Row[]} */
  let rows = [];
  let note = "hidden";
  try {
    if (!hidden) {
      rows = await source.line(game, position);
      note = counted(rows.length - 1, "turn");
      if (rows.length > 1) note += " · pick one to play up to it";
      if (rows.length > 1 && depth === null) note += " · without depths, it may not be the fastest";
    }
  } catch (error) {
    note = messageOf(error);
  }
  if (asked !== linesAsked) return;
  const choices = /** @type {Choice[]} */ (rows.slice(0, -1));
  const chips = choices.map(({ move, next }, i) => button(
    "chip", `Play up to turn ${at + i + 1}, ${move}, which leaves ${next}`,
    () => play(choices.slice(0, i + 1)),
    element("small", "", String(at + i + 1)), move));
  fillChips(find("line", HTMLElement), chips, -1);
  fill("line-note", note);
}
