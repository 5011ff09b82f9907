// Answers from zeck-serve. Addresses are relative, so the page may lie anywhere behind a proxy.

const PATIENCE_MS = 15000;

/**
 * @param {string[]} path
 * @param {Record<string, string>} query
 */
async function ask(path, query = {}) {
  const search = new URLSearchParams(query).toString();
  const address = ["api", ...path.map(encodeURIComponent)].join("/") + (search && `?${search}`);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(address, { signal: patience.signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  clearTimeout(timer);
  if (response?.ok && body) return body;
  if (response?.status === 414) throw new Error(body?.error ?? "the text is too long");
  throw new Error(body?.error ?? "the server does not answer; is zeck-serve still running?");
}

/** @type {Source} */
export const served = {
  games: () => ask([]),
  summaries: (game) => ask([game]),
  answer(game, position, list) {
    // A browser would take these for steps in the path.
    const text = /^\.\.?$/.test(position) ? `${position} ` : position;
    return ask([game, text], list ? { list } : {});
  },
  line: (game, position) => ask([game, position, "line"]),
  map: (game, position, x, y) => ask([game, position, "map"], { x: `h${x}`, y: `h${y}` }),
};
