// The same answers as the server's, unpacked from the tables inside an exported file.

/**
 * A move is stored without its value, which is that of the next position, seen from the other side.
 * @param {ExportedTable} table
 * @param {number} number
 * @returns {Answer}
 */
function unpack({ n, values, positions, rules }, number) {
  const [position, heights, outcome, depth, links] = positions[number];
  const moves = links.map(([move, to]) => {
    const [next, , theirs, left] = positions[to];
    /** @type {Outcome} */
    const ours = theirs === "win" ? "loss" : "win";
    return { position, outcome: ours, depth: left === null ? null : left + 1, move, next };
  });
  const { move = null, next = null } = moves[0] ?? {};
  return { position, outcome, depth, move, next, n, values, heights, moves, rules };
}

/**
 * The texts that lead to each position: as printed, as a list of heights, and as start:N.
 * @param {ExportedTable[]} tables
 */
function indexPositions(tables) {
  /** @type {Map<string, [ExportedTable, number]>} */
  const places = new Map();
  for (const table of tables) {
    places.set(`start:${table.n}`, [table, table.opening]);
    table.positions.forEach(([text, heights], number) => {
      places.set(text, [table, number]).set(`low-first ${heights.join()}`, [table, number]);
    });
  }
  return places;
}

/**
 * @param {ExportedTable} table
 * @param {number} number
 * @param {number} x
 * @param {number} y
 * @returns {Cell[]}
 */
function sliceThrough({ positions }, number, x, y) {
  const fixed = positions[number][1];
  /** @type {(height: number, i: number) => boolean} */
  const agrees = (height, i) => i === 0 || i === x - 1 || i === y - 1 || height === fixed[i];
  return positions.filter(([, heights]) => heights.every(agrees)).map(([, heights, outcome]) => ({
    [`h${x}`]: heights[x - 1],
    [`h${y}`]: heights[y - 1],
    positions: 1,
    losses: Number(outcome === "loss"),
  }));
}

/**
 * @param {Exported} file
 * @returns {Source}
 */
export function exportedSource({ game, summaries, tables }) {
  const places = indexPositions(tables);
  /** @param {string} name */
  const checkGame = (name) => {
    if (name !== game.game) throw new Error(`this file holds only ${game.game}`);
  };
  /** @type {(name: string, text: string, list?: string) => [ExportedTable, number]} */
  const place = (name, text, list) => {
    checkGame(name);
    const found = places.get((list ? `${list} ` : "") + text.replace(/\s/g, ""));
    if (found) return found;
    const [table] = tables.slice(-1);
    throw new Error(`this file does not hold '${text}'; it has only the n in its menu, and reads ` +
      `positions only as they are printed, such as ${table.positions[table.opening][0]}, ` +
      `or as start:${table.n}`);
  };
  return {
    games: async () => [game],
    async summaries(name) {
      checkGame(name);
      return summaries;
    },
    answer: async (name, text, list) => unpack(...place(name, text, list)),
    map: async (name, text, x, y) => sliceThrough(...place(name, text), x, y),
    async line(name, text) {
      const rows = [];
      for (let /** @type {string | null} */ at = text; at; at = rows[rows.length - 1].next)
        rows.push(unpack(...place(name, at)));
      return rows;
    },
  };
}
