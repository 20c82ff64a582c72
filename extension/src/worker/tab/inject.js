// Runs a function in a tab's frames, without waiting for them to load. It is sent as text, so it can use nothing outside itself.

/** @typedef {chrome.scripting.InjectionTarget} Target */

/** In the page's own world, beside the page's scripts. @template {unknown[]} Args @template Result @param {Target} target @param {(...args: Args) => Result} func @param {Args} args */
export function runInMainWorld(target, func, ...args) {
  return chrome.scripting.executeScript({ target, world: "MAIN", injectImmediately: true, func, args });
}

/** In the isolated world of the content scripts. @template {unknown[]} Args @template Result @param {Target} target @param {(...args: Args) => Result} func @param {Args} args */
export function runInIsolatedWorld(target, func, ...args) {
  return chrome.scripting.executeScript({ target, injectImmediately: true, func, args });
}
