/** Ends a long text with an ellipsis, never inside a character. @param {string} text @param {number} limit */
export function shorten(text, limit) {
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
}
