const SPINNER_SIGNS =
  /[\s.…·•|/\\\-—\u2800-\u28ff\u2581-\u259f\u25d0-\u25d3\u25dc-\u25df\u25f4-\u25f7⌛⏳\u{1f550}-\u{1f567}\u{1f311}-\u{1f318}]/gu;

/** What stays of a text while a clock or a spinner runs in it. @param {string} text */
export function shapeOf(text) {
  return text.replace(SPINNER_SIGNS, "").replace(/\d[\d,]*/g, "0");
}
