// What the API gives, as docs/exploring.md describes it, and what the page keeps.

type Outcome = "win" | "loss";

interface Row {
  position: string;
  outcome: Outcome;
  depth: number | null;
  move: string | null;
  next: string | null;
}

/** A row that has a move. Its outcome is what the mover gets. */
interface Choice extends Row {
  move: string;
  next: string;
}

/** `takes` and `gives` count pieces by bin. `moves[k - 1]` is the rule played k times over. */
interface Rule {
  takes: number[];
  gives: number[];
  moves: string[];
}

interface Answer extends Row {
  n: number;
  values: number[];
  heights: number[];
  moves: Choice[];
  rules: Rule[];
}

interface Game {
  game: string;
  about: string;
  tables: { n: number; store: string }[];
}

interface Summary {
  game: string;
  n: number;
  winner?: number;
  error?: string;
}

/** Two heights under their names, such as h2 and h3, then `positions` and `losses`. */
type Cell = Record<string, number>;

/** Where answers come from. Bins count from 1, and `list` is as for zeck-query's --list. */
interface Source {
  games(): Promise<Game[]>;
  summaries(game: string): Promise<Summary[]>;
  answer(game: string, position: string, list?: string): Promise<Answer>;
  line(game: string, position: string): Promise<Row[]>;
  map(game: string, position: string, x: number, y: number): Promise<Cell[]>;
}

/** All that the address holds. */
interface Address {
  game: string;
  from: string;
  moves: string[];
  /** How many of the moves stand. The rest were undone. */
  at: number;
  /** The player that the table plays, or 0. */
  table: number;
  hidden: boolean;
}

interface Turn {
  next: string;
  threwWin: boolean;
}

/** A position is its text, heights, outcome, depth and moves, each with the next one's number. */
interface ExportedTable {
  n: number;
  values: number[];
  opening: number;
  positions: [string, number[], Outcome, number | null, [string, number][]][];
  rules: Rule[];
}

interface Exported {
  game: Game;
  summaries: Summary[];
  tables: ExportedTable[];
}
