// The game so far: where each move of the address led, and which threw away a win.
import { playerAfter } from "./address.js";
import { button, counted, element, fill, fillChips, find } from "./dom.js";

/** @type {Map<string, Turn>} so that each new move costs one request, however long the game */
const knownTurns = new Map();

/**
 * @param {string} game
 * @param {Outcome} before
 * @param {Choice} choice
 */
export function rememberTurn(game, before, { position, move, next, outcome }) {
  const turn = { next, threwWin: before === "win" && outcome === "loss" };
  knownTurns.set(`${game} ${position} ${move}`, turn);
  return turn;
}

/**
 * The turns of the address, as far as they are known.
 * @param {Address} address
 */
function turnsOf({ game, from, moves }) {
  /** @type {Turn[]} */
  const turns = [];
  for (const move of moves) {
    const turn = knownTurns.get(`${game} ${turns[turns.length - 1]?.next ?? from} ${move}`);
    if (!turn) break;
    turns.push(turn);
  }
  return turns;
}

/**
 * Plays the moves that stand, and returns the answer for where they lead.
 * @param {Source} source
 * @param {Address} address
 */
export async function replay(source, address) {
  const { game, moves, at } = address;
  const turns = turnsOf(address).slice(0, at);
  let position = turns[turns.length - 1]?.next ?? address.from;
  for (let played = turns.length; ; played++) {
    const answer = await source.answer(game, position);
    if (played === at) return answer;
    const choice = answer.moves.find(({ move }) => move === moves[played]);
    if (!choice)
      throw new Error(`move ${played + 1}, ${moves[played]}, is not legal in ${answer.position}`);
    position = rememberTurn(game, answer.outcome, { ...choice, position }).next;
  }
}

/**
 * @param {Address} address
 * @param {boolean} judged whether to mark the moves that threw away a win
 * @param {(at: number) => void} goTo
 */
export function showRecord(address, judged, goTo) {
  const threw = turnsOf(address).map((turn) => judged && turn.threwWin);
  const chips = address.moves.map((move, i) => button(
    `chip${threw[i] ? " threw" : ""}${i < address.at ? "" : " undone"}`,
    `Turn ${i + 1}: Player ${playerAfter(i)} plays ${move}` +
      (threw[i] ? ", which throws away a win" : ""),
    () => goTo(i + 1),
    element("small", "", String(i + 1)), move, threw[i] ? element("b", "", "??") : ""));
  const start = button("chip", `Back to ${address.from}`, () => goTo(0), "Start");
  fillChips(find("record", HTMLElement), [start, ...chips], address.at);
  const thrown = threw.filter(Boolean).length;
  fill("record-note", counted(address.at, "turn"), thrown ? " · ?? threw away a win" : "");
}
