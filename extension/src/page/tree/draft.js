// Text while it is being laid out. It touches no DOM.
// Unicode's noncharacters stand for what tidying must leave alone, and the walk takes them out of the page's own text.

export const KEPT_SPACE = "\ufdd2";
export const KEPT_BREAK = "\ufdd3";
export const PARAGRAPH = "\ufdd4";

/** For each mark: what opens and closes it in a draft, in a read, and in Markdown. */
const SIGNS = /** @type {const} */ ([
  { mark: "raised", draft: ["\ufde0", "\ufde1"], read: ["^(", ")"], markdown: ["<sup>", "</sup>"] },
  { mark: "lowered", draft: ["\ufde2", "\ufde3"], read: ["_(", ")"], markdown: ["<sub>", "</sub>"] },
  { mark: "standsOut", draft: ["\ufde4", "\ufde5"], read: ["**", "**"], markdown: ["**", "**"] },
  { mark: "struck", draft: ["\ufde6", "\ufde7"], read: ["~~", "~~"], markdown: ["~~", "~~"] },
]);
const ANY_SIGN = /[\ufde0-\ufde7]/;

/** Page text that has the whole form of a mark: struck, bold, a picture or a document. Masks such as 138****1234 have not. */
const IMITATION = /~~[^\s~][^~\n]*~~|(?<!\*)\*\*[^\s*][^*\n]*\*\*(?!\*)|!\[[^[\]\n]+\]|\[document [^[\]\n]*\]\{/g;

/** Puts a backslash before each sign of such text. @param {string} text */
export function escapeImitations(text) {
  return text.replace(IMITATION, (whole) => whole.replace(/^|(?:~~|\*\*)$/g, "\\$&"));
}

/** @param {string} text */
export function keepSpacing(text) {
  return text.replace(/\r?\n/g, KEPT_BREAK).replaceAll(" ", KEPT_SPACE);
}

/** Lets no space or break double or dangle. @param {string} text */
export function tidy(text) {
  return text
    .replace(/[ \n\ufdd4]{2,}/g, (gap) => (gap.includes(PARAGRAPH) ? PARAGRAPH : gap.includes("\n") ? "\n" : " "))
    .replace(/^[ \n\ufdd4]|[ \n\ufdd4]$/g, "")
    .replace(/\ufdd2\ufdd2(?=\ufdd4|$)/g, "");
}

/** Puts signs such as ** around each line's words. Markdown allows no space inside them. @param {string} text @param {string} open */
export function enclose(text, open, close = open) {
  return text.replace(
    /[^ \n\ufdd2-\ufdd6](?:[^\n\ufdd3\ufdd4]*[^ \n\ufdd2-\ufdd4])?/g,
    (words) => open + words + close,
  );
}

/** @param {string} text @param {import("./node.js").Marks} marks */
export function withSigns(text, marks) {
  let signed = text;
  for (const { mark, draft } of SIGNS) if (marks[mark]) signed = enclose(signed, draft[0], draft[1]);
  return signed;
}

/** Turns a tidy draft into final text. Runs with the same mark that follow each other share their signs. @param {string} draft */
export function finishDraft(draft, isMarkdown = false) {
  let text = draft.replaceAll(PARAGRAPH, "\n\n").replaceAll(KEPT_BREAK, "\n").replaceAll(KEPT_SPACE, " ");
  for (const sign of ANY_SIGN.test(text) ? SIGNS.toReversed() : []) {
    const [[on, off], [open, close]] = [sign.draft, isMarkdown ? sign.markdown : sign.read];
    text = text
      .replace(new RegExp(`${off}( ?)${on}`, "g"), "$1")
      .replaceAll(on, open)
      .replaceAll(off, close);
  }
  return text;
}
