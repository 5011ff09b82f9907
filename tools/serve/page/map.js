// The slice through the position: two heights vary, and the ones take up the rest.
import { typeset } from "./board.js";
import { fill, find, messageOf } from "./dom.js";

/**
 * @typedef {object} Slice
 * @property {string} name equal for every position in it
 * @property {number} columns
 * @property {number} rows
 * @property {Map<number, boolean>} lost by row * columns + column
 */

/** @typedef {(heights: number[]) => void} Visit */

/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// A slice of a few cells is not stretched over the whole map.
const LEAST_COLUMNS = 7;
const LEAST_ROWS = 5;

const axisMenus = [find("map-x", HTMLSelectElement), find("map-y", HTMLSelectElement)];
const canvas = find("map", HTMLCanvasElement);

/** The bins along the two axes, counted from 1. */
let axes = [2, 3];
/** @type {{slice: Slice, answer: Answer, axes: number[], go: Visit} | null} */
let mapped = null;
/** @type {number[] | null} the column and row that are pointed at */
let cursor = null;
let mapsAsked = 0;

/**
 * @param {string} name
 * @param {Cell[]} cells
 * @param {number[]} bins
 * @returns {Slice}
 */
function sliceOf(name, cells, bins) {
  const [x, y] = bins.map((bin) => `h${bin}`);
  const columns = cells.reduce((most, cell) => Math.max(most, cell[x] + 1), LEAST_COLUMNS);
  const rows = cells.reduce((most, cell) => Math.max(most, cell[y] + 1), LEAST_ROWS);
  const lost = new Map(cells.map((cell) => [cell[y] * columns + cell[x], cell.losses > 0]));
  return { name, columns, rows, lost };
}

/**
 * The heights in a cell, or null if it lies outside the slice.
 * @param {number[] | null} cell
 */
function heightsAt(cell) {
  if (!mapped || !cell) return null;
  const { slice, answer } = mapped;
  const [column, row] = cell;
  if (column < 0 || column >= slice.columns || !slice.lost.has(row * slice.columns + column))
    return null;
  const heights = [...answer.heights];
  mapped.axes.forEach((bin, axis) => {
    heights[0] += (heights[bin - 1] - cell[axis]) * answer.values[bin - 1];
    heights[bin - 1] = cell[axis];
  });
  return heights;
}

function ownCell() {
  return mapped?.axes.map((bin) => mapped?.answer.heights[bin - 1] ?? 0) ?? [0, 0];
}

/** Cells get whole pixels, and the browser scales the picture down, which keeps stripes even. */
function drawMap() {
  const pen = canvas.getContext("2d");
  if (!mapped || !pen) return;
  const { columns, rows, lost } = mapped.slice;
  const wide = Math.ceil(2 * canvas.clientWidth / columns);
  const high = Math.ceil(2 * canvas.clientHeight / rows);
  const gap = Math.min(wide, high) > 14 ? 2 : 0;
  canvas.width = wide * columns;
  canvas.height = high * rows;
  for (const loss of [false, true]) {
    pen.fillStyle = getComputedStyle(canvas).getPropertyValue(loss ? "--map-loss" : "--map-win");
    for (const [at, isLoss] of lost) {
      const top = (rows - 1 - Math.floor(at / columns)) * high;
      if (isLoss === loss) pen.fillRect((at % columns) * wide, top + gap, wide - gap, high - gap);
    }
  }
}

/**
 * @param {string} id
 * @param {number[] | null} cell
 */
function placeMark(id, cell) {
  const mark = find(id, HTMLElement);
  mark.hidden = !heightsAt(cell);
  if (!mapped || !cell) return;
  mark.style.left = `${100 * (cell[0] + 0.5) / mapped.slice.columns}%`;
  mark.style.bottom = `${100 * (cell[1] + 0.5) / mapped.slice.rows}%`;
}

/** @param {number[] | null} cell */
function pointAt(cell) {
  const heights = heightsAt(cell);
  cursor = heights && cell;
  placeMark("map-cursor", cursor);
  if (!mapped || !heights || !cell) return fill("cell", "Pick a cell to go there.");
  const { slice, answer } = mapped;
  const lost = slice.lost.get(cell[1] * slice.columns + cell[0]);
  return fill("cell", ...typeset(heights, answer.values), lost ? " is a loss" : " is a win");
}

/** @param {MouseEvent} event */
function cellUnder({ offsetX, offsetY }) {
  return mapped && [Math.floor(offsetX / canvas.clientWidth * mapped.slice.columns),
    Math.floor((1 - offsetY / canvas.clientHeight) * mapped.slice.rows)];
}

/** @param {number[] | null} cell */
function goToCell(cell) {
  const heights = heightsAt(cell);
  if (heights) mapped?.go(heights);
}

/** @param {KeyboardEvent} event */
function steerCursor(event) {
  const step = STEPS[event.key];
  if (event.altKey || (!step && event.key !== "Enter")) return;
  event.preventDefault();
  const to = (cursor ?? ownCell()).map((at, axis) => at + (step?.[axis] ?? 0));
  if (!step) goToCell(to);
  else if (heightsAt(to)) pointAt(to);
}

/** @param {() => void} refresh called when other axes are chosen */
export function watchMap(refresh) {
  canvas.onpointermove = (event) => pointAt(cellUnder(event));
  canvas.onpointerleave = canvas.onblur = () => pointAt(null);
  canvas.onclick = (event) => goToCell(cellUnder(event));
  canvas.onkeydown = steerCursor;
  new ResizeObserver(drawMap).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawMap);
  axisMenus.forEach((menu, axis) => menu.addEventListener("change", () => {
    const chosen = axisMenus.map(({ value }) => Number(value));
    if (chosen[0] === chosen[1]) chosen[1 - axis] = axes[axis];
    axes = chosen;
    refresh();
  }));
}

/**
 * Most moves stay within the slice, which is then not asked for again.
 * @param {Source} source
 * @param {string} game
 * @param {Answer} answer
 * @param {number[]} bins
 */
async function findSlice(source, game, { n, position, values, heights }, bins) {
  if (values.length < 3) throw new Error("it needs at least three bins");
  const fixed = heights.map((height, i) => (i === 0 || bins.includes(i + 1) ? "" : height));
  const name = [game, n, bins, fixed].join(" ");
  if (name === mapped?.slice.name) return mapped.slice;
  return sliceOf(name, await source.map(game, position, bins[0], bins[1]), bins);
}

/**
 * @param {Source} source
 * @param {Address} address
 * @param {Answer} answer
 * @param {Visit} go
 */
export async function showMap(source, { game, hidden }, answer, go) {
  const asked = ++mapsAsked;
  if (Math.max(...axes) > answer.values.length) axes = [2, 3];
  const found = hidden ? "hidden" : await findSlice(source, game, answer, axes).catch(messageOf);
  if (asked !== mapsAsked) return;
  const slice = typeof found === "string" ? null : found;
  const drawn = mapped?.slice;
  mapped = slice && { slice, answer, axes, go };
  find("plot", HTMLElement).hidden = !slice;
  fill("map-note", typeof found === "string" ? found : "the 1s take up the rest");
  if (!slice) return;
  axisMenus.forEach((menu, axis) => menu.replaceChildren(...answer.values.map((value, i) =>
    new Option(`${value}s`, String(i + 1), false, i + 1 === axes[axis])).slice(1)));
  fill("map-width", String(slice.columns - 1));
  fill("map-height", String(slice.rows - 1));
  if (slice !== drawn) drawMap();
  placeMark("map-here", ownCell());
  pointAt(null);
}
