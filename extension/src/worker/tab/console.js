// A tab's bounded record of console messages, each with the sites that it came from.
import { noteSources } from "../rules/sites.js";

const MAX_ENTRIES = 200;

/** @typedef {{level: string, text: string}} ConsoleEntry */

/** @param {import("devtools-protocol").Protocol.Runtime.RemoteObject} value */
function formatValue(value) {
  const fields = value.subtype === "error" ? undefined : value.preview?.properties;
  if (fields) return `{${fields.map((field) => `${field.name}: ${field.value}`).join(", ")}}`;
  return value.description ?? String(value.value);
}

export class ConsoleLog {
  /** @type {ConsoleEntry[]} */
  entries = [];
  /** The origins of the documents that can log, by the debugger's numbers for them. @type {Map<number | undefined, string>} */
  #origins = new Map();
  #pageUrl;

  /** @param {string} pageUrl */
  constructor(pageUrl) {
    this.#pageUrl = pageUrl;
  }

  /** @param {import("./events.js").TabEvent} event */
  note({ name, detail, child }) {
    if (name === "Page.frameNavigated" && !child && !detail.frame.parentId) this.#pageUrl = detail.frame.url;
    else if (name === "Runtime.executionContextCreated") this.#origins.set(detail.context.id, detail.context.origin);
    else if (name === "Runtime.executionContextDestroyed") this.#origins.delete(detail.executionContextId);
    else if (name === "Runtime.executionContextsCleared") this.#origins.clear();
    else if (name === "Runtime.consoleAPICalled")
      this.#add(
        detail.type,
        detail.args.map(formatValue).join(" "),
        this.#origins.get(detail.executionContextId) ?? "",
      );
    else if (name === "Runtime.exceptionThrown") {
      const { exception, text, executionContextId, url = "" } = detail.exceptionDetails;
      this.#add("error", exception?.description ?? text, this.#origins.get(executionContextId) ?? url);
    } else if (name === "Log.entryAdded")
      this.#add(detail.entry.level, detail.entry.text, detail.entry.url ?? this.#pageUrl);
  }

  /** @param {string} level @param {string} text @param {string} source */
  #add(level, text, source) {
    const entry = noteSources({ level, text: text.slice(0, 1000) }, [
      this.#pageUrl.slice(0, 1000),
      source.slice(0, 1000),
    ]);
    if (this.entries.push(entry) > MAX_ENTRIES) this.entries.shift();
  }
}
