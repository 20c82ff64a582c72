/**
 * What the content scripts tell the worker.
 * @typedef {{type: "key", at: number}
 *   | {type: "edit", at: number}
 *   | {type: "guard", request?: import("../../worker/guard/turn.js").Request}
 *   | {type: "leaving", hasLanded: boolean}
 *   | {type: "print", isOpen: boolean}
 *   | {type: "permission", name: string, isOpen: boolean}
 *   | {type: "box", name: string, isOpen: boolean}
 *   | {type: "dialog", dialog?: {type: string, message: string}}
 *   | {type: "press", at: number}
 *   | {type: "changed"}
 *   | {type: "answeredAt"}
 *   | {type: "invalid", invalid: {name: string, message: string}[]}
 *   | {type: "download", url: string}} Report
 */
/**
 * What the content scripts share with the page script.
 * @typedef {object} Early
 * @property {(report: Report) => Promise<unknown>} report gives the worker's answer
 * @property {Promise<unknown>} [reporting] settles when the worker has the reports so far
 * @property {(event: Event) => void} [onInput] hears input before any listener of the page
 * @property {Event} [ownPress] the latest press of the mouse that is known to be Cubby's
 * @property {() => boolean} [expectsInput] whether Cubby's own input is under way; the page script sets it
 * @property {() => boolean} [hasUnsentInput] whether a field still holds what the person has entered
 * @property {(text: string) => boolean} [isSecretText] whether a field with a secret holds this text; the page script sets it
 * @property {(field: HTMLInputElement) => boolean} [holdsPassword]
 */

/**
 * Missing on a top-level about:blank or data: page, and on one that was open before the extension was loaded.
 * @type {Early | undefined}
 */
export const early = Reflect.get(globalThis, Symbol.for("cubby.early"));
