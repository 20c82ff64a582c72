// Scrolls through an element or a page, and captures it one window at a time.
// A single capture of the document would miss what inner panes hold, and what loads only once it is in view.
import { NEVER_ABORTED, sleep } from "../call/abort.js";
import { Blocked } from "../call/failure.js";
import { Step } from "../call/step.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget, retryWhileBlocked, toTop } from "../frames/target.js";
import { captureWindow, whileDrawing } from "./capture.js";
import { SEAM } from "./stitch.js";

/** @typedef {import("../../page/dom/panes.js").Rect} Rect */
/** @typedef {import("../input/pointer.js").Point} Point */
/** A capture of the window, the part of it that shows the subject, that part's place in the subject's content, and the places of what floats over it. @typedef {{data: string, shown: Rect, at: Point, floating: Rect[]}} Tile */
/** What is being captured: the frame that holds it, and the size of the window. @typedef {{isElement?: boolean, frameId: number, path: import("../frames/target.js").FramePath, view: {width: number, height: number, pixelRatio: number}}} Subject */
/** `isFramed` says that the rest of the window belongs in the picture too. @typedef {Subject & {tiles: Tile[], width: number, height: number, isFramed: boolean}} Tiles */

const MAX_SIDE = 16_000;
const MAX_AREA = 48_000_000;
/** No new row of tiles begins after this time, so that the call ends before its own limit. */
const TILING_MS = 15_000;
/** How long one tile, and how long all of them, wait for what loads. */
const TILE_WAIT_MS = 2000;
const ALL_WAIT_MS = 8000;
/** A frame learns only a moment after a scroll around it which part of it shows, and no event says when. */
const CLIP_MS = 100;
/** A list that has grown at its end this often counts as endless. */
const MAX_GROWTHS = 3;

/** @param {Step} step @param {string} sentence */
function notePartial(step, sentence) {
  step.reply.partial = true;
  step.note(sentence);
}

class Tiler {
  /** @type {Tile[]} */
  tiles = [];
  /** The size of the subject's content, which may grow on the way. */
  size = { width: 1, height: 1 };
  #scrolledAt = 0;
  #waitLeft = ALL_WAIT_MS;
  #hasGaps = false;

  /** @param {Step} step @param {Subject} subject */
  constructor(step, subject) {
    this.step = step;
    this.subject = subject;
  }

  /** @param {Rect} rect in the subject's frame @returns {Promise<Rect>} */
  async #inWindow({ x, y, width, height }) {
    const start = await toTop(this.step, this.subject.path, { x, y }, false);
    const end = await toTop(this.step, this.subject.path, { x: x + width, y: y + height }, false);
    return { ...start, width: end.x - start.x, height: end.y - start.y };
  }

  /** Waits for what the scroll has set loading, and measures. */
  async #measure() {
    const { step, subject } = this;
    const start = performance.now();
    const waitMs = () => Math.min(TILE_WAIT_MS, this.#waitLeft) - (performance.now() - start);
    await step.until("a tile to load", waitMs(), () => !step.session.traffic.isLoadingSince(this.#scrolledAt));
    const tile = await whileDrawing(step, inFrame(step, subject.frameId, "measureTile", { waitMs: waitMs() }));
    this.#waitLeft -= performance.now() - start;
    const [box, content] = [await this.#inWindow(tile.shown), await this.#inWindow(tile.content)];
    const [x, y] = [Math.max(box.x, 0), Math.max(box.y, 0)];
    const width = Math.min(box.x + box.width, subject.view.width) - x;
    const shown = { x, y, width, height: Math.min(box.y + box.height, subject.view.height) - y };
    this.size = content;
    return { shown, at: { x: x - content.x, y: y - content.y }, floating: tile.floating };
  }

  /** Captures the tile that begins at a point, and returns where it ends, or nothing if scrolling does not get there. @param {Point} point */
  async take(point) {
    const { step, subject } = this;
    const reaches = (/** @type {Omit<Tile, "data">} */ { at, shown }) =>
      at.x <= point.x + 1 && at.y <= point.y + 1 && at.x + shown.width > point.x && at.y + shown.height > point.y;
    const start = { x: Math.max(point.x - 2 * SEAM, 0), y: Math.max(point.y - 2 * SEAM, 0) };
    this.#scrolledAt = Date.now();
    await whileDrawing(step, inFrame(step, subject.frameId, "scrollToTile", start));
    let tile = await this.#measure();
    if (subject.path.length && !reaches(tile)) {
      const { at, shown } = tile;
      const wanted = { x: shown.x - at.x + start.x, y: shown.y - at.y + start.y };
      await inFrame(step, 0, "scrollAroundFrame", { key: subject.path[0].key, ...wanted, align: 0 });
      await sleep(step.signal, CLIP_MS);
      tile = await this.#measure();
    }
    if (tile.at.y + tile.shown.height <= point.y || tile.at.x + tile.shown.width <= point.x) return;
    this.#hasGaps ||= !reaches(tile);
    this.tiles.push({
      ...tile,
      data: await captureWindow(step, { format: "png" }, subject.isElement ? tile.shown : undefined),
    });
    return { x: tile.at.x + tile.shown.width, y: tile.at.y + tile.shown.height };
  }

  /** Captures the tiles that begin at one height, and returns how far they reach. @param {number} y */
  async takeRow(y) {
    const most = MAX_SIDE / 4 / this.subject.view.pixelRatio;
    let end = await this.take({ x: 0, y });
    while (end && end.x < Math.min(this.size.width - 1, most)) {
      const next = await this.take({ x: end.x, y });
      if (!next) break;
      end = { x: next.x, y: Math.min(end.y, next.y) };
    }
    return end;
  }

  /** Captures row after row, and says what is left out. */
  async takeAll() {
    const { step, subject } = this;
    const { pixelRatio } = subject.view;
    const deadline = performance.now() + TILING_MS;
    let [width, height, growths] = [0, 0, 0];
    const most = () =>
      Math.min(MAX_SIDE - subject.view.height * pixelRatio, MAX_AREA / (width * pixelRatio)) / pixelRatio;
    do {
      const before = this.size.height;
      const end = await this.takeRow(height);
      if (!end) break;
      if (height && this.size.height > before + 1 && end.y > before - 2 * subject.view.height) growths++;
      [width, height] = [Math.max(width, end.x), end.y];
    } while (height < this.size.height - 1 && height < most() && growths < MAX_GROWTHS && performance.now() < deadline);
    if (width < 1 || height < 1) throw new Blocked("unreachable", "No scrolling brings the element into view");
    const rest = "For the rest, scroll there and take a screenshot of the viewport.";
    if (height < this.size.height - 1) {
      const whole =
        growths < MAX_GROWTHS ? `${Math.round(this.size.height)} px` : "a list that grows as it is scrolled";
      notePartial(step, `Only the first ${Math.round(height)} px of ${whole} are shown. ${rest}`);
    }
    if (width < this.size.width - 1)
      notePartial(step, `Only ${Math.round(width)} px of its width of ${Math.round(this.size.width)} px are shown.`);
    if (this.#hasGaps) notePartial(step, "Scrolling does not reach all of it, so a part of the picture is empty.");
    return { tiles: this.tiles, width, height };
  }
}

/** @param {Step} step @param {string | undefined} selector */
function findSubject(step, selector) {
  const begin = (mayEnterFrame = false) =>
    whileDrawing(step, onTarget(step, "beginTiles", { selector, mayEnterFrame }));
  if (selector) return retryWhileBlocked(step, () => begin());
  return begin(true).catch((error) => {
    if (error instanceof Blocked) notePartial(step, "A frame that Cubby cannot enter may hold more than is shown.");
    return retryWhileBlocked(step, () => begin());
  });
}

/** Puts the page back even after the call was cancelled, when its own step may send nothing more. @param {Step} step @param {number} frameId @param {Subject["path"]} path */
async function restorePage({ call, tab }, frameId, path) {
  const cleanUp = new Step({ ...call, signal: NEVER_ABORTED }, tab);
  try {
    const around = Promise.allSettled(path.map((parent) => inFrame(cleanUp, parent.frameId, "restorePositions")));
    return (await Promise.all([inFrame(cleanUp, frameId, "endTiles"), around]))[0];
  } finally {
    cleanUp.end();
  }
}

/** @param {Step} step @param {Omit<Subject, "view">} place */
async function takeSubject(step, place) {
  if (place.path.length) await sleep(step.signal, 50); // a frame's parents scroll a moment later
  const subject = { ...place, view: await inFrame(step, 0, "viewport") };
  const tiler = new Tiler(step, subject);
  return { ...subject, ...(await tiler.takeAll()) };
}

/** Scrolls the documents around a frame until a point of the subject in it is in view. @param {Step} step @param {Subject} subject @param {Point} point */
export async function scrollFramesTo(step, { frameId, path }, point) {
  let place = await inFrame(step, frameId, "scrollToTilePoint", point);
  for (const parent of path.toReversed()) {
    const { x, y } = await toTop(step, [parent], place, false);
    place = await inFrame(step, parent.frameId, "scrollAroundFrame", { key: parent.key, x, y, align: 0.5 });
  }
  await sleep(step.signal, CLIP_MS);
}

/** @param {Step} step @param {string | undefined} selector the element, or else the whole page @returns {Promise<Tiles>} */
export async function takeTiles(step, selector) {
  const { result, frameId, path } = await findSubject(step, selector);
  const taken = await takeSubject(step, { isElement: Boolean(selector), frameId, path }).catch((error) => {
    restorePage(step, frameId, path).catch(() => {});
    throw error;
  });
  const { unloaded, panes, canBeTiled } = await restorePage(step, frameId, path);
  if (unloaded) notePartial(step, `${unloaded} of the page's pictures had not loaded. Try again in a moment.`);
  if (panes.length) {
    const names = `${panes.map((pane) => JSON.stringify(pane)).join(", ")}${path.length ? " in the frame" : ""}`;
    const remedy = canBeTiled ? "Pass that as selector, or scroll" : "Scroll";
    notePartial(step, `More is out of sight inside ${names}. ${remedy} it with control_mouse.`);
  }
  return { ...taken, isFramed: !selector && (path.length > 0 || !result.isDocument) };
}
