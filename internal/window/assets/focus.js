// Keeps the keyboard's place when the control that had it is drawn away or moved.

/** Call it before a drawing, and what it returns after. */
export function holdFocus() {
  /** The focused element and its ancestors. @type {HTMLElement[]} */
  const path = [];
  for (let at = document.activeElement; at instanceof HTMLElement && at.id !== "app"; at = at.parentElement) {
    path.push(at);
  }
  return () => {
    const [held] = path;
    if (!held || held === document.body) return;
    if (document.activeElement === held ? !held.matches(":disabled") : document.activeElement !== document.body) return;
    const rest = path.find((element) => element.isConnected && !element.matches(":disabled"));
    if (rest) (rest === held ? held : placeIn(rest))?.focus({ preventScroll: true });
  };
}

/**
 * Only a browser's own Open button takes over. Any other could answer or restore something else at the next Enter.
 * @param {HTMLElement} part
 * @returns {HTMLElement | null}
 */
function placeIn(part) {
  if (part.matches(".page, main")) return document.querySelector("h1");
  if (part.matches("[data-browser] .tools, .browser > .heading .tools")) return part.querySelector("button");
  part.tabIndex = -1;
  return part;
}
