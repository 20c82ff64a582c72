// What the words and addresses beside a list say of its length. It touches no DOM.

const NUMBER = String.raw`(?<![\d.,/-])([1-9]\d{0,2}(?:[,.]\d{3})+|[1-9]\d*)(?![.,]?\d)`;
const END = NUMBER.replace("/-", "");
const OF = String.raw`\s*(?:of|von|de|sur|di|van|из|/|[条條页頁]?[\s,，/]*[总總]?共)\s*(?:about\s*)?`;
/** Some count their rows from 0. */
const START = NUMBER.replace("([1-9]", String.raw`(0(?=\s*[-–])|[1-9]`);
/** "1–10 of 500". Other languages have other words between the numbers, and some put the total first. */
const RANGE = String.raw`${START}\s*(?:[-–—~～]|\p{L}{1,4}\s*第?)\s*${END}`;
const RANGE_OF_TOTAL = new RegExp(String.raw`${RANGE}(\s*(?:/|[\p{L}(][^\d]{0,16}))\s*${END}`, "gu");
const TOTAL_THEN_RANGE = new RegExp(String.raw`${NUMBER}\s*\p{L}\D{0,16}${RANGE}`, "gu");
const PART = new RegExp(String.raw`(\D{0,12})${NUMBER}${OF}${END}(?=(\D{0,16}))`, "giu");
const TOTAL = new RegExp(
  String.raw`(?:共[有计]?|找到约?|total of)\s*${NUMBER}\s*(?:[条條项項筆]|个结果)|${NUMBER} (?:results|entries|records|rows)(?! per|\s*/| selected)|(?:记录|总条)数[:：]\s*${NUMBER}`,
  "iu",
);
const ONLY_SOME = new RegExp(
  String.raw`(?:only (?:\w+ ){0,2}(?:first|top|latest|last)|[仅只].{0,2}(?:前|最近))\s*${NUMBER}`,
  "iu",
);
const MORE_THAN = new RegExp(
  String.raw`(?:more than|over|truncated (?:at|to)|limited to|超[过過])\s*${NUMBER}\s*(?:rows|results|records|entries|items|[条條行项])`,
  "i",
);
const PAGES_THEN_PAGE = /共\s*(\d+)\s*[页頁]\D{0,12}第\s*(\d+)\s*[页頁]/;
const PAGE = /page|seite|p[aá]gina|страниц|[页頁]|ページ|페이지/i;
const OTHER_COUNT = /selected|used|done|completed|step|已[选用]/i;
const PAGE_PARAMETER = /^(p|pg|pn|(?!.*per_?page).*page[_-]?(no|num|number|index|d)?|seite|pagina)$/i;
const OFFSET_PARAMETER = /^(.*offset|start|skip|first)$/i;
const CURSOR_PARAMETER = /cursor|^(starting_)?after$|(page|next)_?token|continuation/i;
/** "Orders (134)", but not "Report (2025)". */
const COUNTED_TITLE = /^[^\d(（]+[(（]\s*(?!(?:19|20)\d\d\D)(\d[\d,]*)\s*[)）]$/;

/** @param {string} digits */
function numberOf(digits) {
  return Number(digits.replace(/\D/g, ""));
}

/** A range that counts from 0 ends one short of its total. Only the number of rows read tells it from one that has a row left. @param {string} quote @param {number} to @param {number} total */
function statementOf(quote, to, total) {
  return { quote, isLast: to === total, total: to === total - 1 ? total : undefined };
}

/**
 * Finds a statement of how far a list has come. `isLast` is missing where it gives only a total.
 * @param {string} text @param {number} count the rows that are drawn @param {boolean} isPager whether the text is that of a pager
 * @returns {{quote: string, isLast?: boolean, total?: number} | undefined}
 */
export function findStatement(text, count, isPager) {
  const fits = (/** @type {string} */ from, /** @type {string} */ to) => numberOf(to) - numberOf(from) + 1 === count;
  for (const [quote, from, to, between, total] of text.matchAll(RANGE_OF_TOTAL))
    if ((fits(from, to) || new RegExp(`^${OF}$`, "i").test(between)) && numberOf(to) <= numberOf(total))
      return statementOf(quote, numberOf(to), numberOf(total));
  for (const [quote, total, from, to] of text.matchAll(TOTAL_THEN_RANGE))
    if (fits(from, to) && numberOf(to) <= numberOf(total)) return statementOf(quote, numberOf(to), numberOf(total));
  for (const [, before, part, whole, after] of text.replace(PAGES_THEN_PAGE, "第$2/$1页").matchAll(PART)) {
    const isAboutList = isPager || PAGE.test(before + after) || numberOf(part) === count;
    if (isAboutList && !OTHER_COUNT.test(before + after) && numberOf(part) <= numberOf(whole))
      return { quote: `${part} of ${whole}`, isLast: part === whole };
  }
  const some = ONLY_SOME.exec(text);
  if (some && numberOf(some[1]) <= count) return { quote: some[0], isLast: false };
  const [quote, ...totals] =
    TOTAL.exec(text) ?? (isPager ? /total:? (\d+)|(\d+) items(?! per)/i.exec(text) : null) ?? [];
  return quote ? { quote, total: numberOf(totals.join("")) } : undefined;
}

/** "More than 1,000 rows" above exactly so many. It may stand far from them. @param {string} text @param {number} count @returns {ReturnType<typeof findStatement>} */
export function findCutOff(text, count) {
  const [quote, most] = MORE_THAN.exec(text) ?? [];
  return quote && numberOf(most) === count ? { quote, isLast: false } : undefined;
}

/** The total that a list's heading states. @param {string} heading @returns {ReturnType<typeof findStatement>} */
export function findCountInHeading(heading) {
  const [quote, total] = COUNTED_TITLE.exec(heading) ?? [];
  return quote ? { quote, total: numberOf(total) } : undefined;
}

/** Whether a link leads to the same list at another cursor, which may be an earlier one. @param {string | undefined} link @param {string} address of the page */
export function leadsToOtherCursor(link, address) {
  if (!link || !URL.canParse(link)) return false;
  const [there, here] = [new URL(link), new URL(address)];
  const isOther = (/** @type {[string, string]} */ [name, value]) =>
    CURSOR_PARAMETER.test(name) && value !== "" && value !== here.searchParams.get(name);
  return there.pathname === here.pathname && [...there.searchParams].some(isOther);
}

/** Whether a link leads to the same list at its next page, or at a later offset. @param {string | undefined} link @param {string} address of the page */
export function leadsToLaterPage(link, address) {
  if (!link || !URL.canParse(link)) return false;
  const [there, here] = [link, address].map((href) => {
    const { origin, pathname, searchParams } = new URL(href);
    const [, path, page] = /^(.*?)(?:\/page\/(\d+))?\/?$/.exec(pathname) ?? [];
    return { path: origin + path, values: page ? new URLSearchParams({ page }) : searchParams };
  });
  const isLater = (/** @type {[string, string]} */ [name, value]) =>
    PAGE_PARAMETER.test(name)
      ? Number(value) === Number(here.values.get(name) ?? 1) + 1
      : OFFSET_PARAMETER.test(name) && /^\d{1,6}$/.test(value) && Number(value) > Number(here.values.get(name));
  return there.path === here.path && [...there.values].some(isLater);
}
