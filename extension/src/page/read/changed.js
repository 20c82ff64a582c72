// Whether anything has happened in the document since its last read that may have brought new listeners.

const SIGNS = ["pointerdown", "pointerover", "click", "keydown", "input", "scroll", "load", "readystatechange"];

/** @type {AbortController | undefined} */
let watch;

/** The first change ends the watch, so the page pays for no other. */
export function watchForChange() {
  if (watch && !watch.signal.aborted) return;
  const own = new AbortController();
  const observer = new MutationObserver(() => own.abort());
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  own.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of SIGNS)
    document.addEventListener(type, () => own.abort(), { capture: true, passive: true, signal: own.signal });
  watch = own;
}

/** What happens in frames is not seen from here. */
export function mayHaveChanged() {
  return !watch || watch.signal.aborted || window.length > 0 || window !== top;
}
