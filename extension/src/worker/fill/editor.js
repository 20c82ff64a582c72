// Fills code, rich and block editors: it reads all that the editor holds, changes it, and reads all of it again.

import { abridge } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { checkFocusPath, unlessReplaced } from "../frames/target.js";
import { parseStroke, strokeEvents, strokeInit } from "../input/keyboard.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { MAX_TEXT_CHARS } from "../protocol.js";
import { describeDifference, expectationOf } from "./verdict.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../input/sender.js").Sender} Sender */
/** @typedef {import("../input/sender.js").Delivery} Delivery */
/** @typedef {Awaited<ReturnType<import("../frames/pagescript.js").Operations["openEditor"]>>} Opened */
/**
 * An editor that control_fill has found.
 * @typedef {object} EditorTarget
 * @property {number} frameId
 * @property {import("../frames/target.js").FramePath} path
 * @property {string} selector within its frame
 * @property {string} value with line feeds for line ends
 * @property {"replace" | "insert" | "keys"} mode
 * @property {boolean} real whether to use trusted input
 */

/** Gives one editor its input. A method that sends returns whether more may follow. */
export class EditorDriver {
  /** Set when the page has stopped some input. @type {Delivery | undefined} */
  stopped;

  /** @param {Step} step @param {Sender} sender @param {EditorTarget} target @param {Opened} editor */
  constructor(step, sender, { frameId, real }, editor) {
    this.step = step;
    this.sender = sender;
    this.frameId = frameId;
    this.real = real;
    this.editor = editor;
  }

  /** @param {import("../input/sender.js").Command[]} commands */
  async #sendReal(commands) {
    await inFrame(this.step, this.frameId, "aimAtEditor");
    await this.sender.real(commands);
    const { delivery, receipt } = await this.sender.confirm(this.frameId, "input");
    // Text for an EditContext causes no event on the element, so unseen input is left to the reading back.
    if (!receipt || !/^(landed|unseen)$/.test(receipt.arrival) || delivery.status === "notSent")
      this.stopped = delivery;
    return !this.stopped;
  }

  /** @param {string} combination */
  async press(combination) {
    const stroke = parseStroke(combination);
    if (this.real) return this.#sendReal(strokeEvents(stroke));
    return !!(await this.sender.scripted(this.frameId, "keyInEditor", { init: strokeInit(stroke), text: stroke.text }));
  }

  /** Pastes into a code editor, which would indent typed text again, and types into a rich one, which would reshape a paste. @param {string} text */
  async write(text) {
    if (this.editor.isCode && (await this.sender.scripted(this.frameId, "pasteInEditor", { text })) !== false)
      return true;
    if (this.real) return this.#sendReal([["Input.insertText", { text }]]);
    return !!(await this.sender.scripted(this.frameId, "typeInEditor", { text }));
  }

  /** Adds text line by line, because a rich editor that makes its own line breaks loses those inside added text. @param {string} text */
  async add(text) {
    const [first, ...lines] = this.editor.isCode ? [text] : text.split("\n");
    if (first && !(await this.write(first))) return false;
    for (const [index, line] of lines.entries()) {
      if (!(await this.sender.scripted(this.frameId, "offerLineBreak", undefined)))
        return this.write(`\n${lines.slice(index).join("\n")}`);
      if (line && !(await this.write(line))) return false;
    }
    return true;
  }

  /** Types key by key. Line ends and tabs go as text, because Enter could send a message and Tab could leave the editor. @param {string} text */
  async type(text) {
    // Some editors leave the caret before a line end that comes alone, so it takes the next character along.
    for (const [piece] of text.matchAll(/[\n\t]+.?|./gsu)) {
      if (!(await (/^[\n\t]/.test(piece) ? this.add(piece) : this.press(piece)))) return false;
    }
    return true;
  }

  /** @param {"all" | "end"} to */
  async #select(to) {
    await inFrame(this.step, this.frameId, "selectInEditor", { to });
    return true;
  }

  /** Selects everything. Only an editor's own shortcut reaches the lines that it does not draw, and blocks that are no text. @param {boolean} isEmpty */
  async selectAll(isEmpty) {
    if (this.editor.isWindowed) return this.press("Control+A");
    // A block editor selects all its blocks for Control+A in one that is empty or already selected.
    if (this.editor.hasBlocks && !isEmpty && !((await this.#select("end")) && (await this.press("Control+A"))))
      return false;
    return this.#select("all");
  }

  goToEnd() {
    return this.editor.isWindowed ? this.press("Control+End") : this.#select("end");
  }

  /** All that the editor holds, given what it draws. @param {{text: string, isWindowed: boolean}} drawn @returns {Promise<import("./verdict.js").Content | undefined>} */
  async content({ text, isWindowed }) {
    return isWindowed ? this.sender.scripted(this.frameId, "copyOpenEditor", undefined) : { text };
  }
}

/** @param {EditorDriver} driver @param {EditorTarget} target @param {boolean} isEmpty @param {boolean} isAtCaret */
async function enterValue(driver, { value, mode }, isEmpty, isAtCaret) {
  const isPlaced = mode === "insert" ? isAtCaret || (await driver.goToEnd()) : await driver.selectAll(isEmpty);
  if (!isPlaced) return;
  await inFrame(driver.step, driver.frameId, "beginEditorChange");
  // An editor may put a typed bracket around its selection. Backspace in an empty block would remove the block.
  if (mode !== "insert" && (mode === "keys" || !value) && !isEmpty && !(await driver.press("Backspace"))) return;
  if (mode === "keys") await driver.type(value);
  else if (mode === "insert") await driver.add(value);
  else if (value) await driver.write(value);
}

/** Reads the editor back, and once more if it differs and goes on changing. @param {EditorDriver} driver @param {(text: string) => boolean} isExpected */
export async function readBack(driver, isExpected) {
  const look = async (/** @type {string | undefined} */ unlike) => {
    const drawn = await unlessReplaced(inFrame(driver.step, driver.frameId, "awaitEditor", { unlike }));
    return { drawn, held: drawn && (await driver.content(drawn))?.text };
  };
  const { drawn, held } = await look(undefined);
  return held === undefined || isExpected(held) ? held : (await look(drawn?.text)).held;
}

/** Checks the editor and gives it the focus. @param {Step} step @param {Sender} sender @param {EditorTarget} target */
export async function openDriver(step, sender, target) {
  const { frameId, path, selector, real } = target;
  const editor = await inFrame(step, frameId, "openEditor", { selector, real });
  if (real) await checkFocusPath(step, path);
  return new EditorDriver(step, sender, target, editor);
}

/**
 * Gives the editor its value, reads it back, and sets the reply's value and target.
 * @param {Step} step @param {Sender} sender @param {EditorTarget} target @returns {Promise<Delivery>}
 */
export async function fillEditor(step, sender, target) {
  const { frameId, value, mode } = target;
  const driver = await openDriver(step, sender, target);
  const { editor } = driver;
  const before = await driver.content(editor);
  const old = editor.isPiece ? editor.pieceText : before?.text;
  const confirm = (/** @type {string | undefined} */ held) => {
    step.reply.value = held && abridge(held, MAX_TEXT_CHARS);
    step.reply.target = editor.target;
    return CONFIRMED;
  };
  if (mode === "insert" ? value === "" : old === value && !editor.hasMedia) {
    if (!editor.hasCaret) await driver.goToEnd();
    await inFrame(step, frameId, "beginEditorChange");
    return confirm(old);
  }
  if (mode === "insert" && editor.hasCaret && editor.isWindowed && before && !before.selected) {
    throw new Failure(
      "element_not_actionable",
      `The caret of ${editor.target} was lost while the editor was read, so its text was not changed. Fill in the whole text instead.`,
    );
  }

  await enterValue(driver, target, old === "" && !editor.hasMedia, editor.hasCaret);
  if (driver.stopped?.status === "notSent") return driver.stopped;
  const isExpected = expectationOf({ ...editor, before, value, mode });
  const held = await readBack(driver, isExpected);
  if (held === undefined)
    return unconfirmed("The text was sent once, but the editor went away or does not give all that it holds.");
  if (held !== before?.text) await sender.scripted(frameId, "announceEditorChange", undefined);
  if (isExpected(held)) {
    // Some rich editors leave the caret before a last line end.
    if (!editor.isCode && mode !== "insert" && value.endsWith("\n")) await driver.goToEnd();
    return confirm(editor.isPiece && mode !== "insert" ? value : held);
  }
  if (mode === "insert" && !before) return unconfirmed("The text was sent once, but the editor's old text is unknown.");
  const wanted = mode === "insert" || editor.isPiece ? undefined : value;
  const difference = describeDifference(editor.target, { before: before?.text, held, wanted });
  const cause = driver.stopped?.status === "sent" ? `${driver.stopped.doubt} ` : "";
  throw new Failure("element_not_actionable", cause + difference);
}
