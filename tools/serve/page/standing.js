// Whose turn it is, who wins and how soon, and what has gone wrong.
import { playerAfter } from "./address.js";
import { counted, element, fill, find } from "./dom.js";

/**
 * @param {number} player
 * @param {number} table the player that the table plays, or 0
 */
function nameOf(player, table) {
  if (!table) return `Player ${player}`;
  return player === table ? "The table" : "You";
}

/**
 * @param {Address} address
 * @param {Answer} answer
 */
export function showStanding(address, { position, outcome, depth, move }) {
  const { game, moves, at, table, hidden } = address;
  const last = at > 0 ? `${nameOf(playerAfter(at - 1), table)} played ${moves[at - 1]}. ` : "";
  const mover = nameOf(playerAfter(at), table);
  const winner = nameOf(playerAfter(outcome === "win" ? at : at + 1), table);
  const turn = mover === "You" ? "Your move" : `${mover} to move`;
  const you = winner === "You";
  const soon = depth === null ? "" : ` in ${counted(depth, "turn")}`;
  const proviso = element("small", "", "with best play");
  if (!move) fill("verdict", `${winner} ${you ? "have" : "has"} won`);
  else if (hidden) fill("verdict", turn);
  else fill("verdict", `${winner} ${you ? "win" : "wins"}${soon} `, proviso);
  fill("turn", last, !move ? `${mover} cannot move.` : hidden ? "" : `${turn}.`);
  document.title = `${position} · ${game} · zeck`;
}

/** @param {Address} address */
export function showControls({ at, moves, table, hidden }) {
  // Not `disabled`, which would drop the keyboard's focus.
  find("undo", HTMLElement).ariaDisabled = String(at <= (table === 1 ? 1 : 0));
  find("redo", HTMLElement).ariaDisabled = String(at === moves.length);
  find("table", HTMLSelectElement).value = String(table);
  find("answers", HTMLInputElement).checked = !hidden;
}

/**
 * @param {Address} address
 * @param {string} message empty if all is well
 */
export function showTrouble({ moves }, message) {
  find("trouble", HTMLElement).hidden = !message;
  document.body.classList.toggle("stale", Boolean(message));
  fill("trouble-cause", message);
  fill("trouble-kept", moves.length ? "Your moves are kept, here and in the address." : "");
}
