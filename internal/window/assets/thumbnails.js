// Paints the thumbnails that are on the screen, and asks for no other.

import { request } from "./session.js";
import { sleep, store } from "./store.js";

const roundMs = 1000;

/** @param {HTMLCanvasElement} canvas */
function isShown(canvas) {
  const { top, bottom } = canvas.getBoundingClientRect();
  return !document.hidden && store.link === "live" && bottom > 0 && top < innerHeight;
}

/** @param {HTMLCanvasElement} canvas */
async function paint(canvas) {
  const query = new URLSearchParams({ name: canvas.dataset.name ?? "" });
  const response = await request(`thumbnail?${query}`, { signal: AbortSignal.timeout(5000) });
  if (response.status === 204) return;
  // The browser may keep a response's own blob in a file, so the bytes are read into memory.
  const picture = await createImageBitmap(new Blob([await response.arrayBuffer()]));
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}

/** @type {WeakMap<HTMLCanvasElement, number>} */
const askedAt = new WeakMap();

export async function paintThumbnails() {
  for (;;) {
    for (const canvas of document.querySelectorAll("canvas")) {
      if (Date.now() - (askedAt.get(canvas) ?? 0) < roundMs || !isShown(canvas)) continue;
      await paint(canvas).catch(() => {}); // the card keeps what it shows
      askedAt.set(canvas, Date.now());
    }
    await sleep(roundMs / 5);
  }
}
