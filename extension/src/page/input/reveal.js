// Points the person to the element of an agent's request.
import { resolve } from "../selectors/resolve.js";

/** Fails as an action would if the selector means no element. @param {{selector: string}} args */
export function checkPresence({ selector }) {
  resolve(selector);
  return {};
}

let unmark = () => {};

/** Scrolls to the element, and gives it an attribute that the debugger can search for. @param {{selector: string, mark: string}} args */
export function revealAndMark({ selector, mark }) {
  const element = resolve(selector);
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  element.setAttribute(mark, "");
  unmark = () => element.removeAttribute(mark);
  return {};
}

export function unmarkRevealed() {
  unmark();
  return {};
}
