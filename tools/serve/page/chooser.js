// Ways to start a game: the menus, a typed position, and the strip of who wins each n.
import { button, fill, fillChips, find, messageOf } from "./dom.js";

/** Small enough to play out, and large enough to need thought. */
const FIRST_N = 25;

const NO_TABLES =
  "there is no table yet; to make some, run: zeck-build -g reversed --store depth 1..100";

const gameMenu = find("game", HTMLSelectElement);
const totalMenu = find("total", HTMLSelectElement);

/** @type {Game[]} */
let games = [];
/** @type {Summary[] | string} those of the game in the menu, or why there are none */
let summaries = [];
let stripShown = "";

/**
 * The opening nearest to `n`, among the richest tables that leave something to play.
 * @param {Game} game
 * @param {number} n
 */
function openingNear({ tables }, n) {
  /** @param {Game["tables"][0]} table */
  const distance = (table) => Math.abs(table.n - n) +
    (table.store === "summary" ? 2 ** 33 : 0) + (table.n === 1 ? 2 ** 32 : 0);
  return `start:${tables.reduce((a, b) => (distance(b) < distance(a) ? b : a)).n}`;
}

/**
 * Looks again at what tables there are, and gives an address what it lacks.
 * @param {Source} source
 * @param {Address} address
 * @returns {Promise<Address>}
 */
export async function loadGames(source, address) {
  games = await source.games();
  const playable = games.filter(({ tables }) => tables.some(({ store }) => store !== "summary"));
  const usual = playable.find(({ game }) => game === "reversed") ?? playable[0] ?? games[0];
  const named = address.game || usual?.game;
  summaries = named ? await source.summaries(named).catch(messageOf) : NO_TABLES;
  const canonical = typeof summaries === "string" ? named : summaries[0].game;
  const chosen = games.find(({ game }) => game === canonical);
  gameMenu.replaceChildren(...games.map(({ game }) => new Option(game)));
  gameMenu.value = chosen?.game ?? "";
  totalMenu.replaceChildren(...(chosen?.tables ?? []).map(({ n, store }) =>
    new Option(store === "summary" ? `${n} (first move only)` : String(n), String(n))));
  fill("about", chosen?.about ?? "");
  stripShown = "";
  if (chosen)
    return { ...address, game: chosen.game, from: address.from || openingNear(chosen, FIRST_N) };
  if (address.game && address.from) return address; // a table of fewer bins may hold it
  throw new Error(typeof summaries === "string" ? summaries : NO_TABLES);
}

/** @typedef {(game: string, text: string, list?: string) => Promise<void>} Start */

/**
 * @param {Address} address
 * @param {number} total the position's n, or 0 if it is not known
 * @param {Start} start
 */
export function showOpenings({ game, hidden }, total, start) {
  if (stripShown === [game, hidden, total].join()) return;
  stripShown = [game, hidden, total].join();
  totalMenu.value = String(total);
  const rows = typeof summaries === "string" ? [] : summaries;
  const chips = rows.map(({ n, winner, error }) => button(
    `chip ${hidden ? "" : ["damaged", "first", "second"][winner ?? 0]}`,
    `n = ${n}${hidden ? "" : `: ${error ?? `Player ${winner} wins`}`}`,
    () => start(game, `start:${n}`), String(n)));
  fillChips(find("strip", HTMLElement), chips, rows.findIndex(({ n }) => n === total));
  find("strip-legend", HTMLElement).hidden = hidden;
  fill("strip-note", typeof summaries === "string" ? summaries : hidden ? "hidden" : "");
}

/**
 * @param {() => string} currentGame
 * @param {Start} start
 * @param {Source} source
 */
export function watchChooser(currentGame, start, source) {
  gameMenu.onchange = () => {
    const chosen = games[gameMenu.selectedIndex];
    start(chosen.game, openingNear(chosen, Number(totalMenu.value) || FIRST_N));
  };
  totalMenu.onchange = () => start(currentGame(), `start:${totalMenu.value}`);
  const text = find("text", HTMLInputElement);
  const list = find("list", HTMLSelectElement);
  text.oninput = () => fill("mistake");
  find("typed", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    try {
      const game = currentGame() || "reversed";
      await start(game, (await source.answer(game, text.value, list.value)).position);
      text.value = "";
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    } catch (error) {
      fill("mistake", messageOf(error));
      if (messageOf(error).includes("--list")) list.hidden = false;
    }
  };
}
