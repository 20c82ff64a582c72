// Tells whether a picture is all one colour.
import { decode, newDrawing, sizeOf } from "./picture.js";

/** A blank PNG takes about 0.03 characters of base64 for each pixel, and a blank JPEG less. A larger one need not be decoded. */
const MAX_CHARS_PER_PIXEL = 0.05;
const HEADER_CHARS = 4000;

/** @param {string} base64 @param {import("./picture.js").Encoding} encoding */
export async function isBlank(base64, encoding) {
  const { width, height } = sizeOf(base64);
  if (base64.length > HEADER_CHARS + MAX_CHARS_PER_PIXEL * width * height) return false;
  const drawing = newDrawing(width, height);
  drawing.drawImage(await decode(base64, encoding), 0, 0);
  const pixels = new Uint32Array(drawing.getImageData(0, 0, width, height).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}
