// Compares what a field holds with what it was given. A difference is harmless only if it is provably the same value.

/** "unclear" is for a date whose parts have changed places. @typedef {"same" | "reformatted" | "unclear" | "different"} Comparison */
/**
 * @typedef {object} Reading
 * @property {string} [decimalMark] that of the page's language
 * @property {boolean} [isNumeric] whether the field holds a number, in which leading zeros mean nothing
 */

const DAY_OR_TIME =
  /^(?!\d+\.\d+$)\d{4}\s*[-/.年]\s*\d\d?(?!\d)(?:\s*[-/.月]\s*\d\d?(?!\d)|\s*月|$)|^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b|^\d\d?:\d\d\b/;
const NAMED_MONTH =
  /^(?=.*\b\d{4}\b).{0,14}\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b.{0,22}$/i;

/** @param {string} text */
export function looksLikeDate(text) {
  return text.length < 50 && (DAY_OR_TIME.test(text) || NAMED_MONTH.test(text));
}

/** A number's sign and digits in one spelling, or undefined if the text is no number. @param {string} text @param {Reading} reading */
function plainNumber(text, { decimalMark = ".", isNumeric }) {
  const bare = text.replace(/[\p{Sc}%]/gu, "").trim();
  const parts = /^([-−+]?)\s*([\d.,' ]*\d[.,]?)$/.exec(bare.replace(/^\((.*)\)$/, "-$1"));
  if (!parts || (!isNumeric && /^0\d/.test(parts[2]))) return undefined;
  // 1,234 can be read in two ways, and the page's language decides.
  for (const mark of decimalMark === "," ? ",." : ".,") {
    const [whole, fraction = "", ...more] = parts[2].split(mark);
    if (more.length || !/^\d*$/.test(fraction) || !/^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole)) continue;
    const size = `${whole.replace(/\D/g, "").replace(/^0+/, "")}.${fraction.replace(/0+$/, "")}`;
    return /[-−]/.test(parts[1]) && size !== "." ? `-${size}` : size;
  }
  return undefined;
}

/** @param {string} asked @param {string} held @returns {Comparison} */
function compareDates(asked, held) {
  if (NAMED_MONTH.test(asked) || NAMED_MONTH.test(held)) {
    // Date.parse reads a bare ISO day as UTC, and one with slashes as local time.
    const [one, other] = [asked, held].map((text) => Date.parse(text.replace(/^(\d{4})-(\d+)-/, "$1/$2/")));
    return one === other ? "reformatted" : "different";
  }
  const partsOf = (/** @type {string} */ text) =>
    (text.replace(/(?<=\d)t(?=\d)|[年月日时分秒]/g, " ").match(/\d+|\p{L}+/gu) ?? []).map((part) =>
      part.replace(/^0+/, ""),
    );
  const [one, other] = [partsOf(asked), partsOf(held)];
  // Zeros at the end are midnight, or a full minute.
  const spell = (/** @type {string[]} */ parts) => parts.join(" ").trimEnd();
  if (spell(one) === spell(other)) return "reformatted";
  const hasYearMoved = (one[0].length === 4) !== (other[0].length === 4);
  return hasYearMoved && spell(one.toSorted()) === spell(other.toSorted()) ? "unclear" : "different";
}

/** A phone, card or serial number stays the same however it is grouped. @param {string} asked @param {string} held */
function isRegrouped(asked, held) {
  if (!/\d/.test(asked) || /^-/.test(asked) !== /^-/.test(held)) return false;
  const ungrouped = (/** @type {string} */ text) => text.replace(/[ ()/-]/g, "");
  if (ungrouped(asked) === ungrouped(held)) return true;
  // A mask may add marks, but a single one between digits would make a fraction.
  return /^[\p{L}\d]+$/u.test(asked) && !/^\d*[.,]\d*$/.test(held) && asked === ungrouped(held).replace(/[.:]/g, "");
}

/** @param {string} wanted @param {string} held @param {Reading} [reading] @returns {Comparison} */
export function compareValues(wanted, held, reading = {}) {
  if (held === wanted) return "same";
  const [asked, got] = [wanted, held].map((text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim());
  if (asked === got) return "reformatted";
  if (looksLikeDate(asked) && looksLikeDate(got)) return compareDates(asked, got);
  const [askedNumber, gotNumber] = [plainNumber(asked, reading), plainNumber(got, reading)];
  if (askedNumber && gotNumber) {
    const units = [asked, got].map((text) => /[\p{Sc}%]/u.exec(text)?.[0]);
    const isOtherUnit = units[0] && units[1] && units[0] !== units[1];
    return askedNumber === gotNumber && !isOtherUnit ? "reformatted" : "different";
  }
  return isRegrouped(asked, got) ? "reformatted" : "different";
}
