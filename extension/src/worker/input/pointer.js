// The debugger's commands for the mouse.

/** @typedef {import("../tab/debugger.js").CommandParams<"Input.dispatchMouseEvent">} MouseInput */
/** @typedef {{x: number, y: number}} Point */

/** @param {MouseInput["type"]} type @param {Point} point @param {Partial<MouseInput>} [extra] @returns {import("./sender.js").CommandOf<"Input.dispatchMouseEvent">} */
export function mouseEvent(type, { x, y }, extra) {
  return ["Input.dispatchMouseEvent", { type, x, y, ...extra }];
}

/** A move, then a press and a release for each click. @param {Point} point @param {"left" | "right"} button @param {number} count */
export function clickEvents(point, button, count, modifiers = 0) {
  const commands = [mouseEvent("mouseMoved", point)];
  for (let clickCount = 1; clickCount <= count; clickCount++) {
    commands.push(
      mouseEvent("mousePressed", point, {
        button,
        buttons: button === "left" ? 1 : 2,
        clickCount,
        modifiers,
        force: 0.5,
      }),
    );
    commands.push(mouseEvent("mouseReleased", point, { button, buttons: 0, clickCount, modifiers }));
  }
  return commands;
}
