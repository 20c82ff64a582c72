// The text that CSS draws before or after an element, such as a diff's + and −.
import { clean } from "../../shared/outlinetext.js";
import { rootOf, shadowOf } from "../dom/drawn.js";
import { countedContent } from "./counters.js";

const CSS_STRING = /url\("(?:\\.|[^"\\])*"\)|"((?:\\.|[^"\\])*)"|\//gs;
const PSEUDO = /::(?:before|after)/g;
/** Matching more selectors than this takes longer than asking for the style. */
const MOST_SELECTORS = 300;

/**
 * @param {Element} element @param {"::before" | "::after"} pseudo
 * @param {boolean} [isSpoken] gives what a screen reader says in its place, which follows a slash
 */
export function generatedText(element, pseudo, isSpoken = false) {
  const style = getComputedStyle(element, pseudo);
  let { content } = style;
  // A hidden copy of the text is a common way to keep room for its bold form.
  if (!/"|counter/.test(content) || style.display === "none" || style.visibility !== "visible") return "";
  if (!isSpoken && style.opacity === "0") return "";
  if (!isSpoken && /counters?\(/.test(content)) content = countedContent(element, pseudo);
  let [text, isApart] = ["", style.display !== "inline"];
  for (const [token, string = ""] of content.matchAll(CSS_STRING)) {
    if (token === "/" && !isSpoken) break;
    if (token === "/") [text, isApart] = ["", true];
    text += string.replace(/\\(?:[\da-f]{1,6} ?|(.))/gs, (_, letter) => letter ?? " ");
  }
  // Icon fonts draw private characters, which say nothing.
  text = clean(text).replace(/\p{Co}/gu, "");
  return text && isApart ? ` ${text} ` : text;
}

/**
 * The selectors of the elements whose ::before or ::after a rule may give content.
 * @param {CSSRule | CSSStyleSheet} holder @param {string} [outer] what & stands for in a nested rule @returns {string[]}
 */
function selectorsIn(holder, outer = ":root") {
  if (holder instanceof CSSImportRule) return holder.styleSheet ? selectorsIn(holder.styleSheet) : [];
  // The selectors in @scope mean something else outside it.
  if (holder instanceof CSSScopeRule) return holder.cssText.match(PSEUDO) ? ["*"] : [];
  const own = holder instanceof CSSStyleRule ? holder.selectorText.replaceAll("&", () => `:is(${outer})`) : undefined;
  const rules = /** @type {CSSRuleList} */ (Reflect.get(holder, "cssRules") ?? []);
  const inner = [...rules].flatMap((rule) => selectorsIn(rule, own ?? outer));
  const draws = holder instanceof CSSStyleRule && own?.match(PSEUDO) && /\b(content|all):/.test(holder.cssText);
  // An escaped & is part of a name, and replacing it has spoilt the selector.
  return own && draws ? [own.includes("\\:is(") ? "*" : own.replace(PSEUDO, ":is(*)"), ...inner] : inner;
}

/**
 * Asking each element for its ::before and ::after is the dearest part of a long walk. This reads the style sheets once,
 * and gives a quick test that every element with such text passes.
 * @returns {(element: Element) => boolean}
 */
export function testForGeneratedText() {
  let selectors = ["*"];
  try {
    selectors = [...document.styleSheets, ...document.adoptedStyleSheets].flatMap((sheet) => selectorsIn(sheet));
  } catch {
    // The rules of another site's sheet cannot be read.
  }
  // An icon font has a rule for each of its thousands of classes.
  const { simple = [], others = [] } = Object.groupBy(selectors, (selector) =>
    /^\.[\w-]+:is\(\*\)$/.test(selector) ? "simple" : "others",
  );
  if (others.length > MOST_SELECTORS) return () => true;
  const classes = new Set(simple.map((selector) => selector.slice(1, selector.indexOf(":")).toLowerCase()));
  const anyOther = `:is(${others.join()})`;
  const hasClass = (/** @type {Element} */ element) =>
    element
      .getAttribute("class")
      ?.split(/\s+/)
      .some((name) => classes.has(name.toLowerCase()));
  // A shadow root has its own sheets, which also style its host and what is slotted into it.
  const isNearShadow = (/** @type {Element} */ element) =>
    rootOf(element) !== document || shadowOf(element) || (element.parentElement && shadowOf(element.parentElement));
  return (element) => Boolean(hasClass(element) || element.matches(anyOther) || isNearShadow(element));
}
