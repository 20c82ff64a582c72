const MAX_ENTRIES = 200;

/** @typedef {{level: string, text: string}} ConsoleEntry */

/** @param {import("devtools-protocol").Protocol.Runtime.RemoteObject} value */
function formatValue(value) {
  const fields = value.subtype === "error" ? undefined : value.preview?.properties;
  if (fields) return `{${fields.map((field) => `${field.name}: ${field.value}`).join(", ")}}`;
  return value.description ?? String(value.value);
}

/** Adds a debugger event to a bounded console record. @param {ConsoleEntry[]} record @param {import("./events.js").TabEvent} event */
export function noteConsole(record, { name, detail }) {
  /** @param {string} level @param {string} text */
  const add = (level, text) => record.push({ level, text: text.slice(0, 1000) }) > MAX_ENTRIES && record.shift();
  if (name === "Runtime.consoleAPICalled") add(detail.type, detail.args.map(formatValue).join(" "));
  else if (name === "Runtime.exceptionThrown")
    add("error", detail.exceptionDetails.exception?.description ?? detail.exceptionDetails.text);
  else if (name === "Log.entryAdded") add(detail.entry.level, detail.entry.text);
}
