// The legal moves, best first, with the repeats of one rule together.
import { showBoard, typeset } from "./board.js";
import { button, element, fill, fillChips, find } from "./dom.js";

/** @typedef {{choice: Choice, rule: Rule, times: number}} Move */
/** @typedef {{answer: Answer, hidden: boolean, play: (choice: Choice) => void}} Menu */

const FEW_REPEATS = 12;

/**
 * With the answers hidden, the order of merit would give them away, so it is that of the rules.
 * @param {Menu} menu
 * @returns {Move[][]}
 */
function groupMoves({ answer, hidden }) {
  const ranks = new Map(answer.moves.map(({ move }, rank) => [move, rank]));
  /** @param {Move} move */
  const rankOf = ({ choice }) => ranks.get(choice.move) ?? 0;
  const groups = answer.rules.map((rule) => rule.moves.flatMap((name, i) => {
    const rank = ranks.get(name);
    return rank === undefined ? [] : [{ choice: answer.moves[rank], rule, times: i + 1 }];
  })).filter((group) => group.length);
  if (hidden) return groups;
  for (const group of groups) group.sort((a, b) => rankOf(a) - rankOf(b));
  return groups.sort(([a], [b]) => rankOf(a) - rankOf(b));
}

/** @param {Choice} choice */
function worth({ outcome, depth }) {
  return depth === null ? outcome : `${outcome} in ${depth}`;
}

/**
 * A button that plays a move, and shows it on the board while it is pointed at.
 * @param {Menu} menu
 * @param {Move} move
 * @param {string} className
 * @param {...(Node | string)} children
 */
function moveButton({ answer, hidden, play }, { choice, rule, times }, className, ...children) {
  const label = `${choice.move}, leaving ${choice.next}${hidden ? "" : `: ${worth(choice)}`}`;
  const made = button(`${className} ${hidden ? "" : choice.outcome}`, label, () => play(choice),
    ...children);
  const changes = rule.gives.map((given, i) => (given - rule.takes[i]) * times);
  made.onpointermove = made.onfocus = () => showBoard(answer, changes);
  made.onpointerleave = made.onblur = () => showBoard(answer);
  return made;
}

/**
 * @param {Menu} menu
 * @param {Move[]} group
 */
function repeatsOf(menu, group) {
  const wins = group.filter(({ choice }) => choice.outcome === "win");
  const winning = wins.map(({ times }) => `${times}×`).join(", ");
  const verdict = winning ? `, of which only ${winning} wins` : ", and none wins";
  const chips = element("div", "chips");
  chips.setAttribute("role", "toolbar");
  fillChips(chips, [...group].sort((a, b) => a.times - b.times).map((move) => moveButton(
    menu, move, "chip", `${move.times}×`,
    menu.hidden ? "" : element("small", "", worth(move.choice)))), -1);
  const summary = element("summary", "", `1 to ${group.length} times`, menu.hidden ? "" : verdict);
  const details = element("details", "", summary, chips);
  details.open = menu.hidden && group.length <= FEW_REPEATS;
  return details;
}

/**
 * @param {Menu} menu
 * @param {Move[]} group
 * @param {number} place
 */
function moveItem(menu, group, place) {
  const [first] = group;
  /** @param {number[]} counts */
  const side = (counts) => typeset(counts.map((count) => count * first.times), menu.answer.values,
    first.times > 1 ? 1 : 2);
  // The quilt's moves are named by their pieces already.
  const name = first.choice.move.replace(/\d+\+.*/, "");
  const head = moveButton(menu, first, "move",
    element("kbd", "", place < 9 ? String(place + 1) : ""),
    name && element("b", "", name),
    element("span", "trade", ...side(first.rule.takes), " → ", ...side(first.rule.gives)),
    menu.hidden ? "" : element("span", "worth", worth(first.choice)));
  return element("li", "", head, group.length > 1 ? repeatsOf(menu, group) : "");
}

/** @param {Menu} menu */
export function showMoves(menu) {
  const list = find("moves", HTMLElement);
  const hadFocus = list.contains(document.activeElement);
  const { moves } = menu.answer;
  // A button that is removed while it has the focus would draw its old position.
  for (const old of list.querySelectorAll("button")) old.onblur = null;
  list.replaceChildren(...groupMoves(menu).map((group, place) => moveItem(menu, group, place)));
  list.scrollTop = 0;
  if (hadFocus) list.querySelector("button")?.focus({ preventScroll: true });
  const wins = moves.filter(({ outcome }) => outcome === "win").length;
  const judged = menu.hidden ? "" : ` · ${wins || "none"} winning`;
  fill("moves-note", moves.length ? `${moves.length} legal${judged}` : "none is left");
}
