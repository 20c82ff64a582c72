// Folds what the caller has already seen of an outline's landmarks. Nothing here touches the page.
import { defuse } from "../../shared/outlinetext.js";
import { abridge, oneLine } from "../../shared/strings.js";

/** @typedef {import("../../shared/landmark.js").Landmark} Landmark */

/** No page text can imitate this: see `defuse`. */
const MARK = /\[\w+ ?([^[\]\n]*?) ?@(\d+)\]/;
const MARKS = new RegExp(MARK, "g");
/** A call to open a fold costs more than a few controls, so those with new refs are folded only if they are many. */
const LEAST_WITHOUT_REFS = 6;

/** The landmarks that an outline holds whole, each with its text as it stands there. @param {string} outline @param {Landmark[]} landmarks */
export function landmarksIn(outline, landmarks) {
  // Boxes that stand side by side share a line in the outline, but may not when they are written alone.
  const flat = outline.replaceAll("\n", " ");
  return landmarks.flatMap((landmark) => {
    const text = landmark.text.replaceAll("\n", " ");
    const [at, end] = [flat.indexOf(text), flat.indexOf(text) + text.length];
    const isOwnLines = (outline[at - 1] ?? "\n") === "\n" && (outline[end] ?? "\n") === "\n";
    const isThere = text && at >= 0 && at === flat.lastIndexOf(text) && (isOwnLines || MARK.test(text));
    return isThere ? { ...landmark, text: outline.slice(at, end) } : [];
  });
}

/** Cuts a text into one piece for each control, so that a counter or a message stays with the control before it. @param {string} text */
function piecesOf(text) {
  const marks = [...text.matchAll(MARKS)];
  const cuts = marks.slice(1).map(({ index }, at) => {
    const lineStart = text.lastIndexOf("\n", index) + 1;
    return lineStart > marks[at].index ? lineStart : index;
  });
  return [0, ...cuts].map((start, at) => text.slice(start, cuts[at]));
}

/** @param {string} piece */
function nameOf(piece) {
  return MARK.exec(piece)?.[1] ?? oneLine(piece);
}

/** Such as "@2-@5 @9". @param {string[]} pieces */
function refsOf(pieces) {
  const numbers = new Set(pieces.flatMap((piece) => Number(MARK.exec(piece)?.[2]) || []));
  const firsts = [...numbers].filter((number) => !numbers.has(number - 1));
  const ranges = firsts.map((first) => {
    let last = first;
    while (numbers.has(last + 1)) last++;
    return last > first ? `@${first}-@${last}` : `@${first}`;
  });
  return ranges.join(" ");
}

/** Which pieces may be folded: those that are the same to the letter, and in the same order. @param {string[]} pieces @param {string[]} old */
function unchanged(pieces, old) {
  let next = 0;
  const isSame = pieces.map((piece) => {
    const at = old.indexOf(piece, next);
    if (at >= 0) next = at + 1;
    return at >= 0;
  });
  // The page's title is content, and text before a control that is shown may be its label.
  return pieces.map(
    (piece, at) => isSame[at] && !/^# /m.test(piece) && (isSame[at + 1] !== false || /[\]}]$/.test(piece)),
  );
}

/** Hides the ref of a link, a button or a menu's item. A field is shown whenever its ref is new. @param {string} piece */
function withoutRef(piece) {
  return piece.replace(/(\[(?:link|button|menuitem|clickable|tab|treeitem)\b[^[\]\n]*)@\d+\]/, "$1@0]");
}

/** Gives the folded text, and the landmark as the caller then knows it. @param {Landmark} now @param {Landmark} earlier */
function folded(now, earlier) {
  const spaced = piecesOf(now.text);
  const [pieces, old] = [spaced, piecesOf(earlier.text)].map((all) => all.map((piece) => piece.trim()));
  const withRefs = unchanged(pieces, old);
  const without = unchanged(pieces.map(withoutRef), old.map(withoutRef));
  const count = (/** @type {boolean[]} */ flags) => flags.filter(Boolean).length;
  const isFolded = count(without) - count(withRefs) >= LEAST_WITHOUT_REFS ? without : withRefs;
  if (count(isFolded) === 0) return { text: now.text, known: now };
  const lacksRef = pieces.map((piece, at) => isFolded[at] && !old.includes(piece));

  const shown = spaced.map((piece, at) => (isFolded[at] ? piece.replace(/[^\n]/g, "") : piece)).join("");
  const rest = shown.replace(/ *\n+/g, "\n").trim();
  const gone = old.map(nameOf).filter(Boolean);
  // Several controls may have one name, so each stands for only one of the old ones.
  for (const name of pieces.map(nameOf)) if (gone.includes(name)) gone.splice(gone.indexOf(name), 1);
  const refs = refsOf(pieces.filter((_, at) => isFolded[at] && !lacksRef[at]));
  const states = [
    rest || gone.length > 0 ? "unchanged except as follows" : "unchanged",
    lacksRef.includes(true)
      ? refs
        ? `only ${refs} still valid`
        : "its refs have ended"
      : refs && `${refs} still valid`,
    `read ${now.ref} to open`,
  ];
  const went = gone.length > 0 && `(gone: ${defuse(gone.map((name) => JSON.stringify(abridge(name, 40))).join(" "))})`;
  const text = spaced.map((piece, at) => (lacksRef[at] ? withoutRef(piece) : piece)).join("");
  return {
    text: [`[${now.kind} ${now.ref}]{${states.filter(Boolean).join("; ")}}`, went, rest].filter(Boolean).join("\n"),
    known: { ...now, text, links: now.links.filter(([, ref]) => text.includes(`${ref}]`)) },
  };
}

/**
 * Puts one line in the place of what is unchanged in each landmark, where that is shorter.
 * `known` has the landmarks without the refs that the caller has not been given.
 * @param {string} outline @param {Landmark[]} landmarks its own, from `landmarksIn` @param {Landmark[]} earlier those that the caller saw last
 */
export function foldOutline(outline, landmarks, earlier) {
  const unused = new Set(earlier);
  let text = outline;
  const known = landmarks.map((now) => {
    const alike = [...unused].filter(({ kind }) => kind === now.kind).map((one) => ({ one, ...folded(now, one) }));
    const [best] = alike.sort((a, b) => a.text.length - b.text.length);
    if (!best || best.text.length >= now.text.length) return now;
    unused.delete(best.one);
    text = text.replace(now.text, () => best.text);
    return best.known;
  });
  return { text, known };
}
