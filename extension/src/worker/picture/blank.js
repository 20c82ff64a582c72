// Tells whether a picture is all one colour. Decoding would slow every screenshot, so cheaper tests come first.
import { decode, newDrawing, sizeOf } from "./picture.js";

/** A blank PNG takes about 0.03 characters of base64 for each pixel, and a blank JPEG less. */
const MAX_CHARS_PER_PIXEL = 0.05;
const HEADER_CHARS = 4000;
/** A blank JPEG repeats about 150 different groups of four characters, and one word on it adds hundreds. */
const MAX_JPEG_GROUPS = 300;
/** Little of a PNG is unpacked at a time, so that the first line of text ends the work. */
const SLICE_BYTES = 256;

/** A PNG's packed pixels, in slices. @param {Uint8Array<ArrayBuffer>} png */
function* packedSlices(png) {
  const view = new DataView(png.buffer);
  for (let at = 8; at < png.length; at += 12 + view.getUint32(at)) {
    if (String.fromCharCode(...png.subarray(at + 4, at + 8)) !== "IDAT") continue;
    const end = at + 8 + view.getUint32(at);
    for (let from = at + 8; from < end; from += SLICE_BYTES)
      yield png.subarray(from, Math.min(from + SLICE_BYTES, end));
  }
}

/** Whether a PNG stores each row like the one above. The first row may differ, since it has none to refer to. @param {string} base64 @param {number} width */
async function hasEqualRows(base64, width) {
  const text = atob(base64);
  const png = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) png[at] = text.charCodeAt(at);
  const hasAlpha = png[25] === 6;
  const row = new Uint8Array(1 + width * (hasAlpha ? 4 : 3));
  const slices = packedSlices(png);
  const packed = new ReadableStream({
    pull(stream) {
      const { value } = slices.next();
      if (value) stream.enqueue(value);
      else stream.close();
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  let [rows, column] = [0, 0];
  for (let { value } = await reader.read(); value; { value } = await reader.read()) {
    for (let at = 0; at < value.length; at++) {
      if (rows < 2) row[column] = value[at];
      else if (row[column] !== value[at]) return false;
      if (++column === row.length) [rows, column] = [rows + 1, 0];
    }
  }
  return true;
}

/** Rules out nearly every picture that shows something. @param {string} base64 @param {import("./picture.js").Encoding} encoding */
async function mayBeBlank(base64, { format }) {
  const { width, height } = sizeOf(base64);
  if (base64.length > HEADER_CHARS + MAX_CHARS_PER_PIXEL * width * height) return false;
  return format === "jpeg" ? new Set(base64.match(/..../g)).size <= MAX_JPEG_GROUPS : hasEqualRows(base64, width);
}

/** @param {string} base64 @param {import("./picture.js").Encoding} encoding */
export async function isBlank(base64, encoding) {
  if (!(await mayBeBlank(base64, encoding))) return false;
  const bitmap = await decode(base64, encoding);
  const drawing = newDrawing(bitmap.width, bitmap.height);
  drawing.drawImage(bitmap, 0, 0);
  const pixels = new Uint32Array(drawing.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}
