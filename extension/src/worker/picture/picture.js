// Decodes, encodes and scales pictures, which are kept in base64.

/** @typedef {{format?: "png" | "jpeg", quality?: number}} Encoding */
/** What has packed a picture. Each packs the same pixels to another length. @typedef {"debugger" | "tabs" | "canvas"} Encoder */

/** A blank PNG takes about 0.03 characters of base64 for each pixel, and a blank JPEG less. */
const BLANK_CHARS_PER_PIXEL = 0.05;
const HEADER_CHARS = 4000;

/** The shortest picture of the latest size, encoding and encoder that showed something. A blank one packs smaller still. */
let shortestShown = { kind: "", length: 0 };

/** Reads the size from the header, which costs far less than decoding the picture. @param {string} base64 */
function sizeOf(base64) {
  const header = atob(base64.slice(0, 8192));
  const word = (/** @type {number} */ at) => header.charCodeAt(at) * 256 + header.charCodeAt(at + 1);
  if (header.startsWith("\x89PNG"))
    return { width: word(16) * 65_536 + word(18), height: word(20) * 65_536 + word(22) };
  let at = 2;
  while (word(at) > 0xffc2) at += 2 + word(at + 2); // up to JPEG's start of frame
  return { width: word(at + 7), height: word(at + 5) };
}

/** @param {string} base64 @param {Encoding} encoding @param {ImageBitmapOptions} [options] */
export async function decode(base64, { format = "png" }, options) {
  return createImageBitmap(await (await fetch(`data:image/${format};base64,${base64}`)).blob(), options);
}

/** @param {OffscreenCanvas} canvas @param {Encoding} encoding @returns {Promise<string>} */
export async function encode(canvas, { format = "png", quality = 80 }) {
  const blob = await canvas.convertToBlob({ type: `image/${format}`, quality: quality / 100 });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {number} width @param {number} height */
export function newDrawing(width, height) {
  const canvas = new OffscreenCanvas(Math.max(width, 1), Math.max(height, 1));
  return /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/** Scales a picture down until no side is longer than `maxSide`. @param {string} base64 @param {number} maxSide @param {Encoding} encoding */
export async function shrink(base64, maxSide, encoding) {
  const size = sizeOf(base64);
  const scale = maxSide / Math.max(size.width, size.height);
  if (scale >= 1) return { data: base64, ...size };
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = new OffscreenCanvas(width, height);
  const bitmap = await decode(base64, encoding, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  return { data: await encode(canvas, encoding), width, height };
}

/**
 * Whether a picture is all one colour. Most are too large for that, and need not be decoded.
 * @param {string} base64 @param {Encoding} encoding @param {Encoder} encoder
 */
export async function isBlank(base64, encoding, encoder) {
  const { width, height } = sizeOf(base64);
  const kind = `${width} ${height} ${encoding.format} ${encoding.quality} ${encoder}`;
  const limit =
    kind === shortestShown.kind ? shortestShown.length : HEADER_CHARS + BLANK_CHARS_PER_PIXEL * width * height;
  if (base64.length >= limit) return false;
  const drawing = newDrawing(width, height);
  drawing.drawImage(await decode(base64, encoding), 0, 0);
  const pixels = new Uint32Array(drawing.getImageData(0, 0, width, height).data.buffer);
  const isOneColour = pixels.every((pixel) => pixel === pixels[0]);
  if (!isOneColour) shortestShown = { kind, length: base64.length };
  return isOneColour;
}
