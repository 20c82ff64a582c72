// The guard's part that puts the caller's own clipboard in the place of the system's. See turn.js.

/** @typedef {import("./turn.js").Content} Content */

export function guardClipboard() {
  /** @type {import("./turn.js").Kit & {hasClipboard?: boolean}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  if (kit.hasClipboard) return;
  kit.hasClipboard = true;
  const { turn, wrap, ask } = kit;
  const BUBBLING = { bubbles: true, cancelable: true, composed: true };
  /** The browser inserts a text line by line, which takes it seconds for thousands. */
  const MAX_TYPED_LINES = 200;
  const execCommand = Document.prototype.execCommand.bind(document);

  /** @param {Content} content */
  const store = (content) => ask({ kind: "copy", content, isSecret: turn.order.isSecret });

  /** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
  const isField = (element) =>
    element.matches("textarea, input:not([type=checkbox], [type=radio], [type=button], [type=submit])");

  /** The element that the browser would send a clipboard event to. */
  function eventTarget() {
    let focused = document.activeElement ?? document.documentElement;
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    if (isField(focused) || focused.getRootNode() !== document || Reflect.get(focused, "editContext")) return focused;
    const start = getSelection()?.anchorNode;
    return (start instanceof Element ? start : start?.parentElement) ?? focused;
  }

  /** @param {Element} target @returns {Content} */
  function selected(target) {
    const selection = getSelection();
    const text = String(selection ?? "");
    if (isField(target)) {
      const { value, selectionStart, selectionEnd, type } = target;
      if (type === "password") return {};
      // A field for a number or an address does not tell where its selection is.
      const part = selectionStart === null ? text : value.slice(selectionStart, selectionEnd ?? 0);
      return part ? { "text/plain": part } : {};
    }
    if (!text || !selection?.rangeCount) return {};
    const box = document.implementation.createHTMLDocument().body;
    box.append(selection.getRangeAt(0).cloneContents());
    for (const unseen of box.querySelectorAll("script, style, input, [hidden]")) unseen.remove();
    return { "text/plain": text, "text/html": box.innerHTML };
  }

  /** @param {string} type "copy" or "cut" */
  function copy(type) {
    const clipboardData = new DataTransfer();
    const isLeftToBrowser = eventTarget().dispatchEvent(new ClipboardEvent(type, { ...BUBBLING, clipboardData }));
    // The page's listener may have selected something else.
    const target = eventTarget();
    const given = Object.fromEntries(clipboardData.types.map((name) => [name, clipboardData.getData(name)]));
    const content = isLeftToBrowser ? selected(target) : given;
    const cuts = type === "cut" && isLeftToBrowser;
    if (Object.keys(content).length === 0 || (cuts && !target.matches(":read-write"))) return;
    void store(content);
    if (cuts && target.dispatchEvent(new InputEvent("beforeinput", { ...BUBBLING, inputType: "deleteByCut" })))
      execCommand("delete");
  }

  /** Inserts markup only where the browser can clean it first, since it may come from another site. @param {string} html */
  function insertMarkup(html) {
    try {
      const box = document.implementation.createHTMLDocument().createElement("div");
      Reflect.get(box, "setHTML").call(box, html);
      return execCommand("insertHTML", false, box.innerHTML);
    } catch {
      return false;
    }
  }

  function paste() {
    const content = turn.order.paste;
    if (!content) return;
    const [target, dataTransfer] = [eventTarget(), new DataTransfer()];
    for (const [type, data] of Object.entries(content)) dataTransfer.setData(type, data);
    if (!target.dispatchEvent(new ClipboardEvent("paste", { ...BUBBLING, clipboardData: dataTransfer }))) return;
    const into = eventTarget();
    const whole = (content["text/plain"] ?? "").replace(/\r\n?/g, "\n");
    // A line break would submit a one-line field's form.
    const text = into instanceof HTMLInputElement ? whole.replace(/\n+$/, "").replaceAll("\n", " ") : whole;
    const init = { ...BUBBLING, inputType: "insertFromPaste", ...(isField(into) ? { data: text } : { dataTransfer }) };
    if (!into.matches(":read-write") || !into.dispatchEvent(new InputEvent("beforeinput", init))) return;
    if (into instanceof HTMLTextAreaElement && into.maxLength < 0 && text.split("\n").length > MAX_TYPED_LINES) {
      into.setRangeText(text, into.selectionStart, into.selectionEnd, "end");
      into.dispatchEvent(new InputEvent("input", init));
    } else if (isField(into) || !content["text/html"] || !insertMarkup(content["text/html"])) {
      if (text) execCommand("insertText", false, text);
    }
  }

  /** Does a command in the browser's place. @param {Event} event @param {string} command */
  function takeOver(event, command) {
    if (!kit.isAgents()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (command === "paste") paste();
    else copy(command);
  }
  // The content script hears the browser's events before any listener of the page. These serve where it is missing.
  for (const type of ["copy", "cut", "paste"])
    addEventListener(type, (event) => event.isTrusted && takeOver(event, type), true);
  addEventListener("cubby-clipboard", (event) => takeOver(event, /** @type {CustomEvent} */ (event).detail));

  wrap(Document.prototype, "execCommand", (original, [name], owner) => {
    const command = String(name).toLowerCase();
    if (owner !== document || (command !== "copy" && command !== "cut")) return original();
    copy(command);
    return true;
  });

  const clipboard = globalThis.Clipboard?.prototype;
  wrap(clipboard, "writeText", async (_, [text]) => void (await store({ "text/plain": String(text) })));
  wrap(clipboard, "write", (_, [[item]]) => {
    const read = async (/** @type {string} */ type) => [type, await (await item.getType(type)).text()];
    const texts = item.types.filter((/** @type {string} */ type) => type.startsWith("text/"));
    const storing = Promise.all(texts.map(read)).then(
      async (entries) => void (await store(Object.fromEntries(entries))),
    );
    turn.asked = storing.catch(() => {});
    return storing;
  });
  async function read() {
    const content = turn.order.paste ?? (await ask({ kind: "read" }));
    if (!content) throw new DOMException("Read permission denied.", "NotAllowedError");
    return content;
  }
  wrap(clipboard, "readText", async () => (await read())["text/plain"] ?? "");
  wrap(clipboard, "read", async () => {
    const blobs = Object.entries(await read()).map(([type, data]) => [type, new Blob([data], { type })]);
    return blobs.length ? [new ClipboardItem(Object.fromEntries(blobs))] : [];
  });

  // No agent can use the browser's own menu, which would take the keyboard and offer the person's clipboard.
  /** @param {Event} event */
  function keepMenuShut(event) {
    if (!event.isTrusted || !kit.isAgents()) return;
    kit.beforeDefault(event, event.composedPath(), () => {
      event.preventDefault();
      void ask({ kind: "menu" });
    });
  }
  addEventListener("contextmenu", keepMenuShut, true);
}
