// Writes what a comparison has found as an outline.

import { abridge, oneLine } from "../../shared/strings.js";
import { drawnParent, encloses } from "../dom/drawn.js";
import { controlMark, outlineOf } from "../outline/index.js";
import { openModal } from "../read/elements.js";

/** @typedef {import("./comparison.js").Fate} Fate */
/** @typedef {import("./lines.js").Line} Line */
/** @typedef {import("./lines.js").Part} Part */

/** The agent has seen what went, so a few words of it will do. */
const GONE_LINES = 3;
const HINT_CHARS = 40;
const WAS_CHARS = 60;
const LINE_CHARS = 2000;
/** A page of fewer lines is never worth giving whole. */
const SMALL_PAGE = 20;

/** @param {Part[]} parts @param {(part: Part) => string} write */
function join(parts, write) {
  return oneLine(
    parts.map((part) => (part.state ? ` ${write(part)} ` : (part.isSpaced ? " " : "") + write(part))).join(""),
  );
}

/** A line's words, without marks or values. @param {Line} line */
function hintOf({ parts }) {
  return abridge(
    join(parts, ({ node, text }) => text || (node instanceof Element && node.ariaLabel) || ""),
    HINT_CHARS,
  );
}

/** @param {Fate} fate */
function writeLine({ line, clocks }) {
  const parts = line.parts.filter((part) => !clocks?.has(part));
  return join(parts, ({ node, text }) => (node instanceof Element ? controlMark(node) : abridge(text, LINE_CHARS)));
}

/** @param {Fate} fate */
function writeChange(fate) {
  const now = new Set(fate.line.parts.map((part) => part.text));
  const clockShapes = new Set([...(fate.clocks ?? [])].map((part) => part.shape));
  const lost = (fate.earlier?.parts ?? []).filter(
    ({ text, shape }) => text && !now.has(text) && !clockShapes.has(shape),
  );
  const was = abridge(lost.map((part) => part.text).join(" "), WAS_CHARS);
  return was ? `${writeLine(fate)} (was: ${was})` : writeLine(fate);
}

/** A dialog that has taken another's place is new as a whole, even where the two read alike. @param {Fate[]} fates @param {Line[]} before */
function withNewLayers(fates, before) {
  const known = new Set(before.map((line) => line.layer));
  const fresh = new Set(
    fates.filter(({ line, kind }) => kind !== "same" && !known.has(line.layer)).map(({ line }) => line.layer),
  );
  return fates.map(
    /** @returns {Fate} */ (fate) =>
      fate.line.layer && fresh.has(fate.line.layer) ? { ...fate, kind: "appeared" } : fate,
  );
}

/** Gives each new line as a part of the largest element that holds nothing old. @param {Fate[]} fates @param {number} limit */
function* writeAppeared(fates, limit) {
  /** @type {Set<Element | null>} */
  const holdsOld = new Set([null, document.body, document.documentElement]);
  for (const { line, kind } of fates) {
    if (kind === "appeared") continue;
    for (let outer = /** @type {Element | null} */ (line.element); outer && !holdsOld.has(outer); ) {
      holdsOld.add(outer);
      outer = drawnParent(outer);
    }
  }
  /** @type {Map<Element | Fate, Fate[]>} */
  const regions = Map.groupBy(
    fates.filter(({ kind }) => kind === "appeared"),
    (fate) => {
      let region = fate.line.element;
      if (holdsOld.has(region)) return fate;
      for (let outer = drawnParent(region); outer && !holdsOld.has(outer); outer = drawnParent(outer)) region = outer;
      return region;
    },
  );
  const modal = regions.size ? openModal() : undefined;
  for (const [region, inside] of regions) {
    const text = (region instanceof Element && outlineOf(region, limit).trim()) || inside.map(writeLine).join("\n");
    yield modal && region instanceof Element && encloses(region, modal) ? `[modal]\n${text}\n[end of modal]` : text;
  }
}

/** @param {Fate[]} fates @param {"changed" | "moved"} wanted */
function* writeAltered(fates, wanted) {
  for (const [at, fate] of fates.entries()) {
    if (fate.kind !== wanted) continue;
    if (wanted === "changed") yield writeChange(fate);
    else yield `${writeLine(fate)} (now ${at ? `after: ${hintOf(fates[at - 1].line)}` : "first"})`;
  }
}

/** @param {Line[]} gone */
function writeGone(gone) {
  const hints = gone.slice(0, GONE_LINES).map(hintOf).filter(Boolean);
  const more = gone.length - hints.length;
  if (hints.length === 0) return more ? ["(controls without text)"] : [];
  return more ? [...hints, `(and ${more} more)`] : hints;
}

/**
 * Gives undefined where the whole page says it better: most of it has changed, or it has a new frame.
 * @param {import("./comparison.js").Comparison} comparison @param {number} limit it stops soon after this many characters
 */
export function writeReport({ before, after, fates: found }, limit) {
  const fates = withNewLayers(found, before.lines);
  const same = found.filter(({ kind }) => kind === "same").length;
  const fewer = Math.min(before.lines.length, fates.length);
  if ((fewer > SMALL_PAGE && same < fewer / 4) || after.frames.some((frame) => !before.frames.includes(frame)))
    return undefined;
  const stayed = new Set(fates.map((fate) => fate.earlier));
  // What appeared can be long, so it comes last and is the first to be cut.
  const sections = {
    Changed: writeAltered(fates, "changed"),
    Moved: writeAltered(fates, "moved"),
    Went: writeGone(before.lines.filter((line) => !stayed.has(line))),
    Appeared: writeAppeared(fates, limit),
  };
  let report = "";
  for (const [title, entries] of Object.entries(sections)) {
    let heading = `${report && "\n\n"}${title}:`;
    for (const entry of entries) {
      if (report.length > limit) return report;
      report += `${heading}\n${entry}`;
      heading = "";
    }
  }
  return report;
}
