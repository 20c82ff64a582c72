/** @typedef {{format?: "png" | "jpeg", quality?: number}} Encoding */

/** Reads the size from the header, which costs far less than decoding the picture. @param {string} base64 */
export function sizeOf(base64) {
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

/** @param {string} base64 @param {number} width @param {number} height @param {Encoding} encoding */
export async function shrink(base64, width, height, encoding) {
  const canvas = new OffscreenCanvas(width, height);
  const bitmap = await decode(base64, encoding, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  return encode(canvas, encoding);
}
