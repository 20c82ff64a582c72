// Tells a clock or a spinner from a change. It touches no DOM.

/** @typedef {import("./diff.js").Change} Change */

/** @param {string} text */
function secondsIn(text) {
  const [, hours, minutes, seconds] = /(\d+):(\d\d):(\d\d)/.exec(text) ?? [];
  return (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
}

/**
 * Whether only digits or a spinner's signs differ in a line, and each by its own doing. A percentage is progress, and never a clock.
 * @param {Change} change @param {(element: Element) => boolean} ticks whether an element was seen to go on by itself
 * @param {number} elapsedMs between the two trees. A time of day may tick only once in it.
 */
export function isTick({ line, earlier, kind }, ticks, elapsedMs) {
  if (kind !== "changed" || line.shape !== earlier?.shape || line.text.includes("%")) return false;
  const differing = line.parts.filter(({ text, state }, at) => {
    const old = earlier.parts[at];
    return text !== old?.text || state !== old.state;
  });
  return (
    differing.length > 0 &&
    differing.every(({ node, text }) => {
      const step = Math.abs(secondsIn(text) - secondsIn(earlier.text));
      return ticks(node.element) || (step > 0 && step <= elapsedMs / 1000 + 1);
    })
  );
}
