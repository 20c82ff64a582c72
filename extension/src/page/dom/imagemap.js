// The areas of image maps, which have no box of their own.
import { rootOf } from "./drawn.js";

/** The picture on which an area is drawn. @param {HTMLAreaElement} area */
export function imageOf(area) {
  const map = area.closest("map");
  const names = [`#${map?.name}`, `#${map?.id}`];
  const images = [...rootOf(area).querySelectorAll("img")];
  return images.find((image) => names.includes(image.useMap) && image.checkVisibility());
}

/** The rectangles to aim in: the one around the area, and for a polygon those of its corners. @param {HTMLAreaElement} area @param {Element} image */
export function boxesOfArea(area, image) {
  const whole = image.getBoundingClientRect();
  const numbers = area.coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  if (/^def/i.test(area.shape) || numbers.length < 3) return [whole];
  const scale = (image instanceof HTMLElement && whole.width / image.offsetWidth) || 1;
  const around = (/** @type {number[]} */ points) => {
    const [xs, ys] = [0, 1].map((axis) => points.filter((_, at) => at % 2 === axis).map((length) => length * scale));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return new DOMRect(whole.left + left, whole.top + top, Math.max(...xs) - left, Math.max(...ys) - top);
  };
  const [x, y, radius] = numbers;
  if (/^circ/i.test(area.shape)) return [around([x - radius, y - radius, x + radius, y + radius])];
  const corners = Array.from({ length: Math.min(numbers.length / 2 - 2, 8) }, (_, at) =>
    numbers.slice(2 * at, 2 * at + 6),
  );
  return [numbers, ...corners].map(around);
}
