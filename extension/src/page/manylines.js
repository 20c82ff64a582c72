// Chrome types each line of a text by itself, and lays the field out after each, so 5,000 lines freeze a tab for half a minute.

/** Up to here typing is fast enough, and the person can undo it. */
const MOST_TYPED_LINES = 100;

/** Has a text of many lines go into a text area at once. @param {TextEvent} event the last before Chrome's own edit @param {Element} field */
export function insertAtOnce(event, field) {
  if (!(field instanceof HTMLTextAreaElement) || event.data.split("\n").length <= MOST_TYPED_LINES) return;
  event.preventDefault();
  // The last character is typed, so that the page hears of the edit by the browser's own input event.
  const last = [...event.data.slice(-2)].at(-1) ?? "";
  field.setRangeText(event.data.slice(0, -last.length), field.selectionStart, field.selectionEnd, "end");
  document.execCommand("insertText", false, last);
}
