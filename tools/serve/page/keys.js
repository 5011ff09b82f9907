// The keyboard. Each shortcut presses a control that is on the page.
import { find } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  " ": "best", ArrowLeft: "undo", ArrowRight: "redo", a: "answers", A: "answers",
};

/**
 * Within a row of chips, the arrows move the focus.
 * @param {Element} chip
 * @param {string} key
 */
function neighbourOf(chip, key) {
  return {
    ArrowLeft: chip.previousElementSibling ?? chip,
    ArrowRight: chip.nextElementSibling ?? chip,
    Home: chip.parentElement?.firstElementChild,
    End: chip.parentElement?.lastElementChild,
  }[key];
}

/**
 * @param {Element} focus
 * @param {string} key
 * @returns {boolean} whether the key was used
 */
function useKey(focus, key) {
  const neighbour = key === "/" ? find("text", HTMLElement) :
    focus.matches(".chip") && neighbourOf(focus, key);
  if (neighbour instanceof HTMLElement) {
    neighbour.focus();
    return true;
  }
  if (key === " " && focus.matches("button, summary, input")) return false;
  const id = SHORTCUTS[key];
  const control = id ? find(id, HTMLElement) :
    /^[1-9]$/.test(key) && document.querySelectorAll("button.move")[Number(key) - 1];
  if (control instanceof HTMLElement) control.click();
  return Boolean(control);
}

export function watchKeys() {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || event.defaultPrevented) return;
    if (key === "Escape") target.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, #text")) return;
    if (useKey(target, key)) event.preventDefault();
  });
  // A control that kept the focus after a click would take the next Space for itself.
  let pointing = false;
  document.addEventListener("pointerdown", () => (pointing = true));
  document.addEventListener("keydown", () => (pointing = false));
  for (const [type, controls] of [["click", "button, summary"], ["change", "select, #answers"]]) {
    document.addEventListener(type, () => {
      const focus = document.activeElement;
      if (pointing && focus instanceof HTMLElement && focus.matches(controls)) focus.blur();
    }, true);
  }
}
