// Reading and writing rich editors, whatever library is behind them.
import { pause } from "./dom.js";

const EDITOR_EVENT = { bubbles: true, cancelable: true, composed: true };

/** @param {Element | null} element @returns {element is HTMLElement} */
export function isEditable(element) {
  return element instanceof HTMLElement && (element.isContentEditable || Boolean(Reflect.get(element, "editContext")));
}

/** @param {Element} element */
export function isEditor(element) {
  return isEditable(element) && !isEditable(element.parentElement);
}

/**
 * The text that an editable element holds, one line for each block. innerText would add
 * lines for paragraph margins, and count placeholders and the breaks that keep empty lines open.
 * @param {Element} editor
 */
export function editorText(editor) {
  /** @type {string[]} */
  const lines = [];
  /** @type {string | null} */
  let line = null;
  const endLine = () => {
    if (line !== null) lines.push(line);
    line = null;
  };
  const visit = (/** @type {Element} */ parent) => {
    const keepsSpace = getComputedStyle(parent).whiteSpace !== "normal";
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        const text = keepsSpace ? node.data : node.data.replace(/[ \t\n]+/g, " ");
        if (keepsSpace || line !== null || text !== " ") line = (line ?? "") + text;
      } else if (node instanceof HTMLBRElement) {
        line ??= "";
        endLine();
      } else if (node instanceof Element && !isDecoration(node)) {
        const isBlock = !/^(inline|contents)/.test(getComputedStyle(node).display);
        if (isBlock) endLine();
        if (node instanceof HTMLImageElement && node.alt) line = (line ?? "") + node.alt;
        visit(node);
        if (isBlock) endLine();
      }
    }
  };
  visit(editor);
  endLine();
  return lines
    .join("\n")
    .replaceAll("\u00a0", " ")
    .replace(/[\u200b\ufeff]/g, "");
}

/** @param {Element} element */
function isDecoration(element) {
  const { display, pointerEvents } = getComputedStyle(element);
  const isPlaceholder = element.getAttribute("contenteditable") === "false" && pointerEvents === "none";
  return display === "none" || isPlaceholder || element.getAttribute("aria-hidden") === "true";
}

/** An editor that keeps more than it draws selects all of it only for its own shortcut. @param {Element} editor */
async function selectAll(editor) {
  getSelection()?.selectAllChildren(editor);
  await pause(20); // editors learn of a new selection through an event
  editor.dispatchEvent(
    new KeyboardEvent("keydown", { ...EDITOR_EVENT, key: "a", code: "KeyA", keyCode: 65, ctrlKey: true }),
  );
  await pause(20);
}

/** What an editor would put on the clipboard for its whole content. The real clipboard is not touched. @param {Element} editor */
export async function modelText(editor) {
  await selectAll(editor);
  const clipboardData = new DataTransfer();
  editor.dispatchEvent(new ClipboardEvent("copy", { ...EDITOR_EVENT, clipboardData }));
  const toEnd = new KeyboardEvent("keydown", { ...EDITOR_EVENT, key: "End", code: "End", keyCode: 35, ctrlKey: true });
  if (editor.dispatchEvent(toEnd) && getSelection()?.rangeCount) getSelection()?.collapseToEnd();
  return clipboardData.types.includes("text/plain") ? clipboardData.getData("text/plain") : undefined;
}

/** Replaces the selection as typing would: the editor is asked first. @param {Element} field @param {string} text @param {boolean} isWhole */
export async function typeByScript(field, text, isWhole) {
  await (isWhole ? selectAll(field) : pause(20));
  const inputType = text ? "insertText" : "deleteContentBackward";
  if (field.dispatchEvent(new InputEvent("beforeinput", { ...EDITOR_EVENT, inputType, data: text || null }))) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
