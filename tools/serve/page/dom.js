// Finding and making elements. Text only ever enters the page as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {...(Node | string)} children
 */
export function fill(id, ...children) {
  find(id, HTMLElement).replaceChildren(...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} label what a screen reader and a tooltip say
 * @param {() => void} press
 * @param {...(Node | string)} children
 */
export function button(className, label, press, ...children) {
  const made = element("button", className, ...children);
  made.title = made.ariaLabel = label;
  made.onclick = press;
  return made;
}

/**
 * Fills a row of buttons that is one stop for Tab, and scrolls to the current one.
 * @param {HTMLElement} row
 * @param {HTMLButtonElement[]} chips
 * @param {number} current the index of one of them, or -1
 */
export function fillChips(row, chips, current) {
  const hadFocus = row.contains(document.activeElement);
  row.replaceChildren(...chips);
  const stop = chips[Math.max(current, 0)];
  for (const chip of chips) chip.tabIndex = chip === stop ? 0 : -1;
  if (current >= 0) stop.ariaCurrent = "true";
  if (hadFocus) stop?.focus({ preventScroll: true });
  if (stop && row.isConnected) row.scrollTop = stop.offsetTop - row.clientHeight / 2;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
