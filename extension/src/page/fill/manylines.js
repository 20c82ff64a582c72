// Chrome types each line of a text by itself, and lays the field out after each, so 5,000 lines freeze a tab for half a minute.

const MOST_TYPED_LINES = 20;

/** Has a text of many lines go into a text area as one edit, as a paste does. @param {TextEvent} event the last before Chrome's own edit @param {Element} field */
export function insertAtOnce(event, field) {
  if (!(field instanceof HTMLTextAreaElement) || event.data.split("\n").length <= MOST_TYPED_LINES) return;
  event.preventDefault();
  // Unlike a new value, this command raises the browser's own input event, and the person can undo it.
  document.execCommand("insertHTML", false, event.data.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
}
