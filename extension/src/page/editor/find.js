// Which element is a code, rich or block editor, whatever library is behind it, and which element takes its keys.
import { closestDrawn, drawnParent, walk } from "../dom/drawn.js";
import { isVisible, visibilityOf } from "../tree/visibility/visible.js";

/** @param {Element | null} element @returns {element is HTMLElement} */
export function isEditable(element) {
  return element instanceof HTMLElement && (element.isContentEditable || Boolean(Reflect.get(element, "editContext")));
}

/** @param {Element} element */
export function isEditor(element) {
  if (!isEditable(element)) return element.matches("[role=textbox][contenteditable=false]");
  if (element === document.documentElement) return false;
  // A block that is declared editable is an editor of its own, also while the page around it is editable.
  return element === document.body || element.contentEditable === "true" || !isEditable(element.parentElement);
}

/** @param {Element} element */
function isSliver(element) {
  const { width, height } = element.getBoundingClientRect();
  return width < 4 || height < 4;
}

/**
 * A code editor draws its text itself, and takes keys through an unseen element at its caret.
 * @param {Element} input @returns {HTMLElement | null} the box that such an element serves
 */
export function codeEditorOfInput(input) {
  const isTextArea = input instanceof HTMLTextAreaElement;
  if (!(isTextArea || Reflect.get(input, "editContext")) || input.getAttribute("aria-hidden") === "true") return null;
  const { position, opacity, zIndex } = getComputedStyle(input);
  const parent = drawnParent(input);
  if (position !== "absolute" || !parent || !input.checkVisibility({ visibilityProperty: true })) return null;
  const isClipped = isSliver(parent) && getComputedStyle(parent).overflowY !== "visible";
  if (!(isClipped || isSliver(input) || opacity === "0" || Number(zIndex) < 0)) return null;
  const box = isSliver(parent) ? drawnParent(parent) : parent;
  if (!(box instanceof HTMLElement) || box.matches("body, form") || isSliver(box)) return null;
  const style = getComputedStyle(box);
  return style.position !== "static" && style.overflowY !== "visible" ? box : null;
}

/** The unseen element that takes the keys of this box, if it is a code editor's. @param {Element} box */
function unseenInputOf(box) {
  // The search would cost a pass over the whole page for each of the outermost elements.
  if (getComputedStyle(box).position === "static") return undefined;
  const near = /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll(":scope > *, :scope > * > textarea"));
  return [...near].find((inner) => codeEditorOfInput(inner) === box);
}

/** The element that has the focus while a person types in the editor. @param {HTMLElement} editor */
export function inputOf(editor) {
  let host = editor;
  while (host !== document.body && isEditable(host.parentElement)) host = host.parentElement;
  return unseenInputOf(editor) ?? host;
}

/** The editor that an element is or lies in. A field in an editor's search bar is none of it. @param {Element} element */
export function editorAround(element) {
  const served = codeEditorOfInput(element);
  if (served) return served;
  if (element.matches("input, select, button, textarea:not([aria-hidden=true])")) return null;
  const isOne = (/** @type {Element} */ outer) => isEditor(outer) || (!isEditable(element) && !!unseenInputOf(outer));
  const editor = /** @type {HTMLElement | null} */ (closestDrawn(element, isOne));
  return editor && (codeEditorOfInput(editor) ?? editor);
}

/**
 * The editor that an element is, belongs to or wraps, as the element that a person sees and would click.
 * An ordinary textarea is none, nor is a wrapper that holds other fields too.
 * @param {Element} element @returns {HTMLElement | null}
 */
export function editorOf(element) {
  const around = editorAround(element);
  if (around || element === document.body || element === document.documentElement) return around;
  /** @type {Set<HTMLElement | null>} */
  const inside = new Set();
  walk(element, (inner) => {
    if (inside.size > 1) return false;
    const mayBeEditor = isEditor(inner) || inner instanceof HTMLTextAreaElement;
    if (!mayBeEditor && !inner.matches("input, select")) return ![...inside].some((editor) => editor?.contains(inner));
    if (codeEditorOfInput(inner) || isEditorPartShown(inner)) inside.add(editorAround(inner));
    return false;
  });
  return inside.size === 1 ? [...inside][0] : null;
}

/** Editors keep helpers out of sight or off the page, to catch pastes or to talk to screen readers. @param {Element} element */
export function isEditorPartShown(element) {
  return isVisible(element) && visibilityOf(element) === "seen" && !isSliver(element);
}
