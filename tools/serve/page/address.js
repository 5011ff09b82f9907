// The whole game lives after the # of the address, so links, reloading and going back all work.
// URLSearchParams will not do: it reads a + as a space.

/** @param {string} text */
function encodeField(text) {
  return encodeURIComponent(text).replace(/%(2B|5E|3D|3A|2C)/g, decodeURIComponent);
}

/** @param {string} text */
function decodeField(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a stray %, which the server will name
  }
}

/** @returns {Address} with an empty game or position if the address names none */
export function readAddress() {
  /** @param {string} name */
  const field = (name) => decodeField(location.hash.match(`[#&]${name}=([^&]*)`)?.[1] ?? "");
  const moves = field("moves").split(",").filter(Boolean);
  return {
    game: field("game"),
    from: field("from"),
    moves,
    at: /^\d+$/.test(field("at")) ? Math.min(Number(field("at")), moves.length) : moves.length,
    table: /^[12]$/.test(field("table")) ? Number(field("table")) : 0,
    hidden: field("answers") === "hidden",
  };
}

/**
 * @param {Address} address
 * @param {"pushState" | "replaceState"} how
 */
export function writeAddress({ game, from, moves, at, table, hidden }, how) {
  const fields = {
    game,
    from,
    moves: moves.join(),
    at: at < moves.length ? String(at) : "",
    table: table ? String(table) : "",
    answers: hidden ? "hidden" : "",
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  const hash = `#${given.map(([name, value]) => `${name}=${encodeField(value)}`).join("&")}`;
  if (hash !== location.hash) history[how](null, "", hash);
}

/**
 * The address after more moves. Those undone are kept for as long as the new ones repeat them.
 * @param {Address} address
 * @param {string[]} played
 * @returns {Address}
 */
export function afterMoves(address, played) {
  const { moves, at } = address;
  const repeated = played.every((move, i) => move === moves[at + i]);
  const kept = repeated && !address.table ? moves : [...moves.slice(0, at), ...played];
  return { ...address, moves: kept, at: at + played.length };
}

/** @param {number} turns how many have been played */
export function playerAfter(turns) {
  return 1 + (turns % 2);
}
