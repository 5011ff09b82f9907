// Every action writes a new address, and the page then shows what the address says.
import { afterMoves, playerAfter, readAddress, writeAddress } from "./address.js";
import { showBoard } from "./board.js";
import { loadGames, showOpenings, watchChooser } from "./chooser.js";
import { fill, find, messageOf } from "./dom.js";
import { exportedSource } from "./exported.js";
import { watchKeys } from "./keys.js";
import { showLine } from "./line.js";
import { showMap, watchMap } from "./map.js";
import { showMoves } from "./moves.js";
import { rememberTurn, replay, showRecord } from "./record.js";
import { served } from "./served.js";
import { showControls, showStanding, showTrouble } from "./standing.js";

/** Long enough to see one's own move before the table's. */
const TABLE_PAUSE_MS = 600;

const inside = document.getElementById("exported")?.textContent;
const source = inside ? exportedSource(JSON.parse(inside)) : served;

let address = readAddress();
/** @type {Answer | null} for the address, unless that failed */
let current = null;
/** The game and opening for which the menus were last filled. */
let listedFor = "";
let tableTimer = 0;
let actions = Promise.resolve();
let actionsWaiting = 0;

/**
 * Actions run one after another, so keys that are pressed faster than the server answers all count.
 * @param {() => Promise<void> | void} action
 */
function act(action) {
  document.body.ariaBusy = String(++actionsWaiting > 0);
  actions = actions.then(action).catch(fail).finally(() => {
    document.body.ariaBusy = String(--actionsWaiting > 0);
  });
  return actions;
}

/** @param {unknown} error */
function fail(error) {
  current = null;
  listedFor = "";
  showTrouble(address, messageOf(error));
  showRecord(address, !address.hidden, (turn) => act(() => goToTurn(turn)));
  showOpenings(address, 0, start);
}

function isTablesTurn() {
  return address.table === playerAfter(address.at) && address.at === address.moves.length;
}

/** @param {Answer} answer */
function show(answer) {
  const { hidden, game } = address;
  /** @param {Choice[]} choices */
  const choose = (choices) => act(() => (isTablesTurn() ? undefined : play(choices)));
  showTrouble(address, "");
  showStanding(address, answer);
  showBoard(answer);
  showMoves({ answer, hidden, play: (choice) => choose([choice]) });
  showRecord(address, !hidden || !answer.move, (turn) => act(() => goToTurn(turn)));
  showOpenings(address, answer.n, start);
  showLine(source, address, answer, choose);
  showMap(source, address, answer, (heights) => act(async () => {
    const { position } = await source.answer(game, heights.join(), "low-first");
    await go({ ...address, game, from: position, moves: [], at: 0 });
  }));
  find("best", HTMLElement).ariaDisabled = String(!answer.move);
  document.body.classList.add("started");
  document.body.classList.toggle("waiting", isTablesTurn());
}

/**
 * @param {Address} to
 * @param {"pushState" | "replaceState"} how
 */
async function go(to, how = "pushState") {
  clearTimeout(tableTimer);
  address = to;
  writeAddress(address, how);
  showControls(address);
  fill("mistake");
  if (listedFor !== `${address.game} ${address.from}`) {
    address = await loadGames(source, address);
    writeAddress(address, "replaceState");
    listedFor = `${address.game} ${address.from}`;
  }
  current = await replay(source, address);
  show(current);
  const waitingAt = address;
  if (isTablesTurn())
    tableTimer = setTimeout(act, TABLE_PAUSE_MS, () => address === waitingAt && playBest());
}

/**
 * The table's move replaces the address, so that going back does not land on its turn.
 * @param {Choice[]} choices one after another, from the current position
 */
async function play(choices) {
  if (!current || choices[0]?.position !== current.position) return;
  for (const [i, choice] of choices.entries())
    rememberTurn(address.game, i ? choice.outcome : current.outcome, choice);
  const how = isTablesTurn() ? "replaceState" : "pushState";
  await go(afterMoves(address, choices.map(({ move }) => move)), how);
}

function playBest() {
  return play(current?.moves.slice(0, 1) ?? []);
}

/**
 * Goes to a turn of the game so far, or if the table has replied there, to its reply.
 * @param {number} turn
 */
async function goToTurn(turn) {
  const own = Math.max(turn, 0) + Number(address.table === playerAfter(Math.max(turn, 0)));
  await go({ ...address, at: Math.min(own, address.moves.length) });
}

/** Against the table, its reply is taken back too. */
function undo() {
  return goToTurn(address.at - (address.table === playerAfter(address.at + 1) ? 2 : 1));
}

/** @type {import("./chooser.js").Start} */
function start(game, from) {
  return act(() => go({ ...address, game, from, moves: [], at: 0 }));
}

function watchControls() {
  const table = find("table", HTMLSelectElement);
  const answers = find("answers", HTMLInputElement);
  const reload = () => act(() => go(address, "replaceState"));
  find("best", HTMLElement).onclick = () => act(playBest);
  find("undo", HTMLElement).onclick = () => act(undo);
  find("redo", HTMLElement).onclick = () => act(() => goToTurn(address.at + 1));
  find("retry", HTMLElement).onclick = reload;
  table.onchange = () => {
    const player = Number(table.value);
    act(() => go({ ...address, table: player, moves: address.moves.slice(0, address.at) }));
  };
  answers.onchange = () => {
    const hidden = !answers.checked;
    act(() => go({ ...address, hidden }, "replaceState"));
  };
  watchMap(reload);
}

function followAddress() {
  const to = readAddress();
  act(() => go(to, "replaceState"));
}

watchControls();
watchChooser(() => address.game, start, source);
watchKeys();
addEventListener("hashchange", followAddress);
followAddress();
