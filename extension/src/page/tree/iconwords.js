// What an icon's class, symbol or file says of its meaning. It touches no DOM.

/** These words tell how an icon is drawn, and not what it shows. */
const LOOKS =
  /^(icons?|ico|svg|img|btn|button|font|solid|regular|light|thin|brands|duotone|outlined?|filled|fill|rounded|sharp|small|medium|large|mini|inline|only|wrap(per)?|inner|container|root|default|primary|size|color|inherit|[a-z]|x?[sl]|xs|sm|md|lg|fw|\d.*)$/;
const ACTIONS = new Set(
  "add attach back bookmark calendar cancel cart clear close collapse confirm copy delete download edit expand favorite filter forward help home info like logout menu minus more next pause play plus prev previous print refresh reload remove reply save search send settings share sort star submit toggle trash undo upload zoom".split(
    " ",
  ),
);

/** @param {string} token */
function wordsOf(token) {
  return token
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}

/** The meaning in a name that is known to be an icon's, such as "#icon-share" or "DeleteIcon". @param {string} name */
export function meaningOfName(name) {
  const words = wordsOf(name);
  const marker = words.findLastIndex((word, at) => /icons?$/.test(word) && at < words.length - 1);
  const telling = words.slice(marker + 1).filter((word) => word === "x" || !(LOOKS.test(word) || /\d/.test(word)));
  return telling.length <= 4 ? telling.join(" ") : "";
}

/** The meaning in an icon's classes: "icon-edit", or "set-copy" beside its family's "set" or "set-solid". @param {string[]} classes */
export function meaningOfClasses(classes) {
  for (const token of classes) {
    const [, family, rest] = token.match(/^([a-z]+)-([a-z].*)$/i) ?? [];
    const isOfFamily = (/** @type {string} */ other) =>
      other !== token && family?.length > 1 && (other === family || isStyleOf(family, other));
    // What follows two dashes is a variant, such as a side or a size.
    if (token.includes("--")) continue;
    const meaning = /icons?[-_]/i.test(token) ? meaningOfName(token) : classes.some(isOfFamily) && meaningOfName(rest);
    if (meaning) return meaning;
  }
  return "";
}

/** Whether a class picks a family's style, as "set-solid" and "sets" do. @param {string} family @param {string} token */
function isStyleOf(family, token) {
  return token.startsWith(family) && LOOKS.test(token.slice(family.length).replace(/^-/, ""));
}

/** The usual names of actions among any words, such as the "close" of "dialog__close-btn". @param {string} text */
export function actionsIn(text) {
  return [...new Set(wordsOf(text).filter((word) => ACTIONS.has(word)))].slice(0, 2).join(" ");
}
