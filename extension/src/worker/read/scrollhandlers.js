// Tells from its source that a listener for scrolling loads nothing. It touches no DOM.

/** Calls that only look at the page or restyle it, and the keywords that a bracket follows. */
const HARMLESS_CALL =
  /\b(if|function|return|classList\.\w+|Math\.\w+|style\.setProperty|getElementById|querySelector|getBoundingClientRect)\s*\(/g;
const HARMLESS_ASSIGNMENT = /\.(style\.\w+|className|hidden|scrollLeft|scrollTop)\s*=/g;
/** A call, or a write to a property, which a framework may be watching. */
const EFFECT = /[\w$)\].]\s*[(`]|(\.[\w$]+|\])\s*([-+|&?]*=(?![=>])|\+\+|--)|\+\+|\[native code\]/;

/** True unless the function does nothing but restyle the page, as for a sticky header. @param {string} [source] */
export function mayLoadMore(source) {
  if (!source) return true;
  const body = source.replace(/^[^{]*?(=>|\{)/, "");
  return EFFECT.test(body.replace(HARMLESS_CALL, " ;(").replace(HARMLESS_ASSIGNMENT, " ;"));
}
