// Puts tiles together as one picture, and tells where a point of that picture came from.
// A page's inner pane is drawn at the size of its content, and the rest of the window moves aside for it.
import { decode, encode, newDrawing } from "./picture.js";

/** @typedef {import("../../page/dom/panes.js").Rect} Rect */
/** @typedef {import("../input/pointer.js").Point} Point */
/** A part of the window, and its place in the picture. @typedef {{from: Rect, to: Point}} Piece */
/** A picture's plan, in CSS pixels. `around` is what surrounds the content. @typedef {import("./tiles.js").Subject & {width: number, height: number, content: Rect, around: Piece[]}} Layout */

/** On a scaled screen a tile's edge falls between pixels. Tiles overlap by twice this, and each gives up this much. */
export const SEAM = 2;

/** @param {import("./tiles.js").Tiles} taken @returns {Layout} */
export function layOut({ tiles, width, height, isFramed, frameId, path, view }) {
  const subject = { frameId, path, view };
  if (!isFramed) return { ...subject, width, height, content: { x: 0, y: 0, width, height }, around: [] };
  const port = tiles[0].shown;
  const [wider, taller] = [width - port.width, height - port.height];
  /** The bands before, beside and after the port: each one's start, its size, and how far it moves. */
  const bands = (/** @type {number} */ start, /** @type {number} */ size, /** @type {number} */ all, shift = 0) => [
    [0, start, 0],
    [start, size, 0],
    [start + size, all - start - size, shift],
  ];
  const around = bands(port.y, port.height, view.height, taller).flatMap(([y, height, down], row) =>
    bands(port.x, port.width, view.width, wider)
      .filter(([, width], column) => width > 0 && height > 0 && (row !== 1 || column !== 1))
      .map(([x, width, right]) => ({ from: { x, y, width, height }, to: { x: x + right, y: y + down } })),
  );
  const content = { x: port.x, y: port.y, width, height };
  return { ...subject, width: view.width + wider, height: view.height + taller, content, around };
}

/** Turns a point of the picture into one of the subject's content or of the window. A point in the filled-in background gives undefined. @param {Layout} layout @param {Point} point */
export function sourceOf({ content, around }, { x, y }) {
  const pieces = [{ from: { ...content, x: 0, y: 0 }, to: content }, ...around];
  const piece = pieces.find(
    ({ from, to }) => x >= to.x && y >= to.y && x < to.x + from.width && y < to.y + from.height,
  );
  if (!piece) return undefined;
  return {
    isContent: piece === pieces[0],
    point: { x: piece.from.x + x - piece.to.x, y: piece.from.y + y - piece.to.y },
  };
}

/** The commonest colour of an area, judged by a grid of its pixels. @param {ImageData} area */
function backgroundOf({ data }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (let at = 0; at < data.length; at += 4 * 37) {
    const colour = `rgb(${data[at]} ${data[at + 1]} ${data[at + 2]})`;
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** @param {import("./tiles.js").Tiles} taken @param {import("./picture.js").Encoding} encoding */
export async function stitch(taken, encoding) {
  const layout = layOut(taken);
  const { content } = layout;
  const pixels = (/** @type {number} */ length) => Math.round(length * taken.view.pixelRatio);
  /** Edges are rounded, and not sizes, so that neighbours meet. @returns {[number, number, number, number]} */
  const snap = (/** @type {Rect} */ { x, y, width, height }) => [
    pixels(x),
    pixels(y),
    Math.max(pixels(x + width) - pixels(x), 1),
    Math.max(pixels(y + height) - pixels(y), 1),
  ];
  const drawing = newDrawing(pixels(layout.width), pixels(layout.height));
  const draw = (/** @type {ImageBitmap} */ bitmap, /** @type {Piece} */ { from, to }) =>
    drawing.drawImage(bitmap, ...snap(from), ...snap({ ...from, ...to }));
  drawing.imageSmoothingEnabled = false;
  drawing.fillStyle = "white";
  drawing.fillRect(0, 0, drawing.canvas.width, drawing.canvas.height);

  if (layout.around.length) {
    const first = await decode(taken.tiles[0].data, {});
    for (const piece of layout.around) {
      // A side bar or a header goes on in its own colour, as far as the content does.
      const { from, to } = piece;
      draw(first, piece);
      drawing.fillStyle = backgroundOf(drawing.getImageData(...snap({ ...from, ...to })));
      const width = to.x === content.x ? content.width : from.width;
      drawing.fillRect(...snap({ ...to, width, height: to.y === content.y ? content.height : from.height }));
      draw(first, piece);
    }
  }
  /** @param {import("./tiles.js").Tile} tile @param {Rect[]} parts of the content */
  const drawParts = async ({ data, shown, at }, parts) => {
    const bitmap = await decode(data, {});
    for (const part of parts.filter(({ width, height }) => width > 0 && height > 0)) {
      const from = { ...part, x: shown.x + part.x - at.x, y: shown.y + part.y - at.y };
      draw(bitmap, { from, to: { x: content.x + part.x, y: content.y + part.y } });
    }
    bitmap.close();
  };
  for (const tile of taken.tiles.toReversed()) {
    const { at, shown } = tile;
    const width = shown.width - (at.x + shown.width < content.width - 1 ? SEAM : 0);
    const height = shown.height - (at.y + shown.height < content.height - 1 ? SEAM : 0);
    await drawParts(tile, [{ ...at, width, height }]);
  }
  // The earlier tiles may have covered what floats at the end of the page.
  for (const tile of taken.tiles.slice(1)) if (tile.floating.length) await drawParts(tile, tile.floating);
  return { whole: await encode(drawing.canvas, encoding), layout };
}
